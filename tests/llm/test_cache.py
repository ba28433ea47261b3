import json

import pytest

from ragcheck.llm.session import Session
from tests.support.fake_judge import FakeJudge, says


def entries(folder):
    return list((folder / ".ragcheck").rglob("*.json"))


def test_a_question_is_sent_once_whether_in_flight_or_cached(server, ask, tmp_path):
    assert ask("a", "a", "b") + ask("b", "a") == list("aabba")
    assert len(server.requests) == 2
    assert {json.loads(entry.read_text())["reply"]["said"] for entry in entries(tmp_path)} == {"a", "b"}
    assert (tmp_path / ".ragcheck/.gitignore").read_text() == "*\n"


@pytest.mark.parametrize(
    "change",
    [
        {"model": "other"},
        {"temperature": 0.5},
        {"parameters": {"reasoning_effort": "high"}},
        {"session": Session(sample=1)},
        {"session": Session(fresh=True)},
    ],
)
def test_a_reply_is_not_reused_under_other_terms(server, ask, change):
    ask()
    server.hook = lambda request: {"said": "new"}
    assert ask(**change) == ["new"]


def test_the_same_model_name_at_another_address_is_asked(ask):
    ask()
    with FakeJudge(lambda request: {"said": "new"}) as other:
        assert ask(base_url=other.url) == ["new"]


def test_a_failure_is_not_cached(server, ask, tmp_path):
    server.hook = lambda request: says('{"wrong": 1}')
    ask()
    assert entries(tmp_path) == []


@pytest.mark.parametrize(
    "damage", [b"", b'{"reply": {"sa', b"\xff\x00", b"[]", b'{"reply": 1, "sampled": false}']
)
def test_a_damaged_entry_is_asked_for_again(server, ask, tmp_path, damage):
    ask()
    entries(tmp_path)[0].write_bytes(damage)
    assert ask() + ask() == ["hello", "hello"]
    assert len(server.requests) == 2


def test_a_cache_that_cannot_be_written_only_warns_once(ask, tmp_path, caplog):
    (tmp_path / ".ragcheck").write_text("a file")
    assert ask("a", "b") == ["a", "b"]
    assert caplog.text.count("not being cached") == 1
