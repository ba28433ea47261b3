"""LangChain and LangGraph pipelines. The retriever echoes its query, to show how each was called."""

from operator import itemgetter
from typing import TypedDict

from langchain_classic.chains import ConversationalRetrievalChain, RetrievalQA, create_retrieval_chain
from langchain_classic.chains.combine_documents import create_stuff_documents_chain
from langchain_core.documents import Document
from langchain_core.language_models import FakeListChatModel
from langchain_core.messages import AIMessage
from langchain_core.prompts import ChatPromptTemplate
from langchain_core.retrievers import BaseRetriever
from langchain_core.runnables import RunnableLambda, RunnableParallel, RunnablePassthrough
from langchain_core.tools import tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode


def find(query):
    return [Document(f"About {query}", metadata={"source": "faq.md"})]


class Retriever(BaseRetriever):
    def _get_relevant_documents(self, query):
        return find(query)


model = FakeListChatModel(responses=["30 days."])
generate = ChatPromptTemplate.from_template("{context} {question}") | model
prompt = ChatPromptTemplate.from_messages([("placeholder", "{chat_history}"), ("human", "{context} {input}")])

retrieval_chain = create_retrieval_chain(Retriever(), create_stuff_documents_chain(model, prompt))
retrieval_qa = RetrievalQA.from_chain_type(model, retriever=Retriever(), return_source_documents=True)
conversational = ConversationalRetrievalChain.from_llm(model, Retriever(), return_source_documents=True)
takes_text = RunnableParallel(context=Retriever(), question=RunnablePassthrough()).assign(answer=generate)
takes_text_untyped = RunnableParallel(context=find, question=RunnablePassthrough()).assign(answer=generate)
takes_dict = RunnablePassthrough.assign(context=itemgetter("question") | Retriever()).assign(answer=generate)
takes_dict_untyped = RunnableLambda(lambda values: dict(**values)) | takes_dict


def streamed(question):
    return retrieval_chain.astream({"input": question})


class State(TypedDict):
    question: str
    documents: list
    generation: str


async def respond(state):
    return {"documents": find(state["question"]), "generation": "30 days."}


graph = StateGraph(State).add_node(respond).add_edge(START, "respond").compile()
untyped_graph = StateGraph(dict).add_node(respond).add_edge(START, "respond").compile()


@tool(response_format="content_and_artifact")
def search(query: str):
    """Searches the FAQ."""
    return "Found one.", find(query)


def plan(state):
    call = {"id": "1", "name": "search", "args": {"query": state["messages"][-1].content}}
    return {"messages": [AIMessage("", tool_calls=[call])]}


def reply(state):
    return {"messages": [model.invoke(state["messages"])]}


steps = StateGraph(MessagesState).add_sequence([plan, ("tools", ToolNode([search])), reply])
agent = steps.add_edge(START, "plan").compile(checkpointer=InMemorySaver())


repeats_turns = ChatPromptTemplate.from_messages(
    [("placeholder", "{chat_history}"), ("human", "{input}")]
) | (lambda value: " / ".join(message.content for message in value.messages))
