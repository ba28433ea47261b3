"""LlamaIndex query engines. The retriever echoes its query, to show how each was called."""

from llama_index.core import Document, MockEmbedding, Settings, VectorStoreIndex
from llama_index.core.base.response.schema import PydanticResponse, Response
from llama_index.core.llms import MockLLM
from llama_index.core.query_engine import RetrieverQueryEngine
from llama_index.core.retrievers import BaseRetriever
from llama_index.core.schema import NodeWithScore, TextNode
from pydantic import BaseModel

# The default tokenizers load data files.
Settings.tokenizer = str.split
Settings.llm = MockLLM(max_tokens=2)
Settings.embed_model = MockEmbedding(embed_dim=2)


class Retriever(BaseRetriever):
    def _retrieve(self, query):
        return [NodeWithScore(node=TextNode(text=f"About {query.query_str}", id_="faq.md"), score=1)]


class Refund(BaseModel):
    answer: str
    days: int


engine = RetrieverQueryEngine.from_args(Retriever(), response_mode="simple_summarize")
streaming = RetrieverQueryEngine.from_args(Retriever(), response_mode="simple_summarize", streaming=True)
documents = [Document(text="About returns", doc_id="faq.md")]
indexed = VectorStoreIndex.from_documents(documents, transformations=[Settings.node_parser]).as_query_engine()


def silent(question):
    return Response(None, Retriever().retrieve(question))


def structured(question):
    return PydanticResponse(Refund(answer="yes", days=30), Retriever().retrieve(question))
