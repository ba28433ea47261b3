import enum
import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from types import SimpleNamespace as Object
from typing import NamedTuple

import numpy
import pydantic
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessage

from ragcheck.pipeline.shapes import to_output
from ragcheck.pipeline.worker.faults import Fault
from ragcheck.pipeline.worker.shapes import read_reply
from tests.pipeline.asking import passages

NAN = float("nan")


def read(value):
    return to_output(read_reply(value))


@dataclass(slots=True)
class Slotted:
    answer: str
    contexts: list


class Named(NamedTuple):
    contexts: list
    answer: str


class Model(pydantic.BaseModel):
    response: str
    documents: list


class Priority(enum.Enum):
    HIGH = "high"


class Ticket(pydantic.BaseModel):
    priority: Priority
    due: date


class WithProperty:
    contexts = ("P",)

    @property
    def answer(self):
        return "A"


def assistant(content, **fields):
    return {"role": "assistant", "content": content, **fields}


@pytest.mark.parametrize(
    "reply",
    [
        {"answer": "A", "contexts": ["P"]},
        {"answer": b"A", "context": "P"},
        {"answer": "A", "contexts": numpy.array(["P"])},
        {"answer": "A", "contexts": iter(["P"])},
        {"answer": "A", "documents": [["P"]]},
        {"answer": "A", "context": None, "docs": [(Object(page_content="P"), 0.9)]},
        {"answer": assistant("A"), "contexts": ["P"]},
        {"query": "Q", "result": "A", "source_documents": [{"page_content": "P", "metadata": {}}]},
        {"question": "Q", "generation": "A", "documents": ["P"], "attempts": 2, "store": object()},
        {"data": {"answer": "A", "contexts": ["P"]}, "status": "ok"},
        {"output": {"answer": "A", "context": ["P"]}, "metadata": {"run_id": "1"}},
        {"retriever": {"documents": [{"content": "P"}]}, "llm": {"replies": ["A"]}},
        {"builder": {"answers": [{"data": "A", "query": "Q", "documents": [{"content": "P"}]}]}},
        {
            "messages": [
                assistant("old"),
                {"role": "user", "content": "Q"},
                {"role": "tool", "content": "P"},
                assistant("A"),
            ]
        },
        ("A", ["P"]),
        ("A", "P"),
        (["P"], "A"),
        ["A", ["P"]],
        Slotted("A", ["P"]),
        Named(["P"], "A"),
        Model(response="A", documents=["P"]),
        WithProperty(),
        iter([{"input": "Q"}, {"context": ["P"]}, {"answer": ""}, {"answer": "A"}]),
        iter(["", "A", {"contexts": ["P"]}]),
    ],
)
def test_answer_and_passages_are_found(reply):
    output = read(reply)
    assert (output.answer, passages(output)) == ("A", [("P", None)])


@pytest.mark.parametrize(
    "fields",
    [
        {"contexts": [{"text": "P", "source": "faq.md", "id": "7"}]},
        {"contexts": [{"content": "P", "id": "faq.md"}]},
        {"contexts": [Object(id="uuid", page_content="P", metadata={"source": "faq.md"})]},
        {"contexts": [{"id": "uuid", "payload": {"text": "P", "file_name": "faq.md"}}]},
        {"contexts": [{"node": {"text": "P", "id_": "faq.md"}, "score": NAN}]},
        {"contexts": {"faq.md": "P"}},
        {"contexts": ["P"], "sources": ["faq.md"]},
    ],
)
def test_sources_are_found(fields):
    assert passages(read({"answer": "A"} | fields)) == [("P", "faq.md")]


@pytest.mark.parametrize(
    "reply",
    [
        "A",
        {"response": "A", "session_id": "1", "latency_ms": 3},
        {"choices": [{"message": assistant("A")}]},
        {"answer": "A", "sources": [{"title": "FAQ", "url": "faq.html"}], "chunks": 3},
        {"message": assistant("A"), "eval_rate": 3},
        assistant([{"type": "thinking", "text": "hm"}, {"type": "text", "text": "A"}]),
        ChatCompletionMessage(role="assistant", content="A"),
    ],
)
def test_no_contexts_field_is_not_an_empty_retrieval(reply):
    assert (read(reply).answer, read(reply).contexts) == ("A", None)


@pytest.mark.parametrize("contexts", [[], None])
@pytest.mark.parametrize("answer", [None, NAN, ""])
def test_nothing_is_empty_and_never_a_word(answer, contexts):
    output = read({"answer": answer, "contexts": contexts})
    assert (output.answer, output.contexts) == ("", ())


@pytest.mark.parametrize(
    "data",
    [
        {"category": "billing", "priority": "HIGH", "response": "Мы вернём деньги."},
        {"text": "Q", "label": "spam"},
        {"type": "human", "confidence": 1},
        {"type": "tool", "summary": "A drill", "price": 3},
        {"role": "user", "text": "Reset my password", "label": "account"},
        {"choices": ["a", "b"], "pick": "a"},
        ["billing", "urgent"],
        42,
    ],
)
def test_a_structured_answer_becomes_json(data):
    assert json.loads(read(data).answer) == json.loads(read({"answer": data}).answer) == data


def test_structured_answers_hold_only_json():
    assert (
        read(Ticket(priority="high", due=date(2030, 1, 2))).answer
        == '{"priority": "high", "due": "2030-01-02"}'
    )
    assert read({"score": NAN, "n": numpy.int64(2), "contexts": ["P"]}).answer == '{"score": null, "n": 2}'
    assert read({"answer": {"answer": "A", "sure": True}}).answer == '{"answer": "A", "sure": true}'


CALL = {"name": "search", "arguments": '{"q": "x"}'}


def delta(**function):
    return {"choices": [{"delta": {"tool_calls": [{"function": function}]}}]}


@pytest.mark.parametrize(
    "reply",
    [
        assistant(None, tool_calls=[{"id": "1", "type": "function", "function": CALL}]),
        assistant(None, function_call=CALL),
        assistant([{"type": "tool_use", "name": "search", "input": {"q": "x"}}]),
        {
            "id": "1",
            "output": [
                {"type": "reasoning", "summary": []},
                {"type": "function_call", "call_id": "1", **CALL},
            ],
        },
        {"tool_calls": [{"name": "search", "args": {"q": "x"}}]},
        iter([delta(name="search", arguments=""), delta(arguments='{"q":'), delta(arguments=' "x"}')]),
    ],
)
def test_tool_calls_are_parsed(reply):
    output = read(reply)
    assert (output.answer, [(c.name, c.arguments) for c in output.tool_calls]) == (
        "",
        [("search", {"q": "x"})],
    )


def test_broken_tool_arguments_stay_text():
    assert read({"answer": "A", "tool_calls": [CALL | {"arguments": '{"q'}]}).tool_calls[0].arguments == '{"q'


def test_refusals_are_marked():
    assert read({"answer": "No.", "refused": numpy.True_}).refused is True
    assert read({"answer": "Yes.", "refused": False}).refused is False
    assert read({"answer": "Yes."}).refused is None
    output = read(assistant(None, refusal="I cannot."))
    assert (output.answer, output.refused) == ("I cannot.", True)


def circular():
    value = {}
    value["self"] = value
    return {"answer": value}


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (None, "returned nothing"),
        ({}, "no `answer`"),
        ({"contexts": ["P"]}, "no `answer`: its fields are contexts"),
        ({"error": "index is down"}, "index is down"),
        (iter(["Half an ans", {"error": "index is down"}]), "index is down"),
        (iter([{"token": "A"}]), "no chunk"),
        (object(), "neither text nor data"),
        ({"answer": "A", "contexts": [{"id": 1, "score": 2}]}, "its fields are id, score"),
        ({"answer": "A", "refused": "no"}, "true or false"),
        ({"answer": "A" * 1_000_001}, "over the limit"),
        (circular(), "contains itself"),
    ],
)
def test_what_cannot_be_read_is_a_fault(reply, reason):
    with pytest.raises(Fault, match=reason):
        read(reply)


KEYS = """answer answers replies response output contexts sources messages choices message delta role
type content text tool_calls function name arguments refused refusal error node
metadata data query documents artifact"""
LEAVES = st.sampled_from([None, True, 0, NAN, "", "x\ud800", "assistant", "tool", "user", "function_call"])
REPLIES = st.recursive(
    LEAVES,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=4)
    ),
)


@given(st.lists(REPLIES, min_size=5, max_size=5))
def test_any_json_gives_a_storable_output_or_a_fault(replies):
    for reply in (*replies, iter(replies)):
        with suppress(Fault):
            assert json.loads(read(reply).model_dump_json().encode())["answer"] != "None"
