"""The real libraries, in an environment of their own: see frameworks/requirements.txt."""

import os
from pathlib import Path

import pytest

from tests.pipeline.asking import ask, case, passages, said

PYTHON = os.environ.get("RAGCHECK_FRAMEWORKS_PYTHON")
FOLDER = Path(__file__).with_name("frameworks")
CHAINS = """retrieval_chain retrieval_qa conversational takes_text takes_text_untyped
takes_dict takes_dict_untyped streamed graph untyped_graph agent"""
ANSWERS = {
    **{f"with_langchain:{name}": "30 days." for name in CHAINS.split()},
    **{
        f"with_llama_index:{name}": "text text"
        for name in ("engine", "indexed", "streaming", "streaming.aquery")
    },
    "with_llama_index:silent": "",
    "with_llama_index:structured": '{"answer": "yes", "days": 30}',
    "with_haystack:plain": "30 days.",
    "with_haystack:with_answer_builder": "30 days.",
}

pytestmark = pytest.mark.skipif(not PYTHON, reason="RAGCHECK_FRAMEWORKS_PYTHON is not set")


@pytest.fixture(autouse=True)
def _offline(monkeypatch):
    for name in ("HAYSTACK_TELEMETRY_ENABLED", "LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")


def run(cases, **settings):
    return ask(FOLDER, cases, interpreter=str(Path(PYTHON).absolute()), timeout=120, **settings)


def test_frameworks_need_no_glue():
    history = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]
    cases = [case("returns", inputs={"target": target}) for target in ANSWERS]
    follow_up = case("returns", inputs={"target": "with_langchain:repeats_turns"}, history=history)
    *outputs, repeated = run([*cases, follow_up], python="each:answer", concurrency=1)
    by_target = dict(zip(ANSWERS, outputs, strict=True))
    answers = {target: answer.strip() for target, answer in zip(ANSWERS, said(outputs), strict=True)}
    assert answers == ANSWERS
    assert {target: passages(output) for target, output in by_target.items()} == {
        target: [("About returns", "faq.md")] for target in ANSWERS
    }
    [call] = by_target["with_langchain:agent"].tool_calls
    assert (call.name, call.arguments) == ("search", {"query": "returns"})
    assert said([repeated]) == ["Hi / Hello / returns"]


def test_an_agent_with_memory_keeps_cases_apart():
    outputs = run("abcdefghij", python="with_langchain:agent")
    assert [passages(output) for output in outputs] == [[(f"About {q}", "faq.md")] for q in "abcdefghij"]


def test_a_pipeline_that_installs_uvloop(project):
    source = """
        import asyncio, uvloop

        uvloop.install()

        async def answer(question):
            return type(asyncio.get_running_loop()).__module__
    """
    assert said(run("ab", python=f"{project.write('app.py', source)}:answer")) == ["uvloop"] * 2
