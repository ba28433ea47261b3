"""Haystack pipelines. Only a question about returns finds the passage."""

from haystack import Document, Pipeline
from haystack.components.builders import AnswerBuilder, ChatPromptBuilder
from haystack.components.generators.chat import MockChatGenerator
from haystack.components.joiners import DocumentJoiner
from haystack.components.retrievers.in_memory import InMemoryBM25Retriever
from haystack.dataclasses import ChatMessage
from haystack.document_stores.in_memory import InMemoryDocumentStore

store = InMemoryDocumentStore()
store.write_documents(
    [Document(content=f"About {x}", meta={"file_path": "faq.md"}) for x in ("tax", "returns")]
)


def build():
    pipeline = Pipeline()
    template = [ChatMessage.from_user("{{ documents }} {{ question }}")]
    pipeline.add_component("retriever", InMemoryBM25Retriever(store))
    pipeline.add_component("best", DocumentJoiner(top_k=1))
    pipeline.add_component("prompt", ChatPromptBuilder(template, required_variables="*"))
    pipeline.add_component("llm", MockChatGenerator("30 days."))
    pipeline.connect("retriever", "best")
    pipeline.connect("best", "prompt.documents")
    pipeline.connect("prompt", "llm")
    return pipeline


plain = build()
with_answer_builder = build()
with_answer_builder.add_component("answer_builder", AnswerBuilder())
with_answer_builder.connect("llm.replies", "answer_builder.replies")
with_answer_builder.connect("best", "answer_builder.documents")
