import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from ragcheck.llm.faults import Fault, NoReply
from ragcheck.llm.reply import read_reply
from ragcheck.llm.session import Session
from tests.support.fake_judge import Response, error, says

BARE = '{"said": "The shop opens at 9."}'


class Said(BaseModel):
    said: str


@pytest.mark.parametrize(
    "text",
    [
        f"Here you go:\n```json\n{BARE}\n```",
        f"{BARE}\nI hope that {{this}} helps.",
        f'<think>Perhaps {{"said": "no"}}, or {{"said": </think>\n{BARE}',
        f'Perhaps {{"said": "no"}}.</think>{BARE}',
        f'The schema was {{"type": "object"}}, so: {BARE}',
    ],
)
def test_a_wrapped_reply_reads_like_the_bare_one_with_no_extra_request(server, ask, text):
    server.hook = lambda request: says(text)
    assert ask() == ["The shop opens at 9."]
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "text",
    [
        "",
        "I would rather not.",
        '{"said": "It clo',
        '{"draft": {"said": "yes"}, "said": "n',
        '<think>Perhaps {"said": "yes"}, but',
        '{"said": "yes"} or {"said": "no"}',
        '{"said": "yes", "said": "no"}',
        '{"other": "yes"}',
        '{"said": "\\ud800"}',
        '{"\\ud800": 1, "\\ud800": 2}',
        '{"a":' * 5000,
    ],
    ids=lambda text: text[:30],
)
def test_a_partial_or_ambiguous_reply_is_never_accepted(text):
    with pytest.raises(Fault) as raised:
        read_reply(text, Said)
    assert str(raised.value).isprintable()


@given(st.text() | st.sampled_from(["</think>", '```{"said": "x"}```']), st.data())
def test_any_text_survives_and_no_cut_of_it_is_accepted(said, data):
    text = json.dumps({"said": said})
    assert read_reply(f"Sure:\n```json\n{text}\n```", Said).said == said
    with pytest.raises(Fault):
        read_reply(text[: data.draw(st.integers(0, len(text) - 1))], Said)


def test_a_reply_in_parts_is_read_without_its_thinking(server, ask):
    parts = [{"type": "thinking", "thinking": [{"text": '{"said": "no"}'}]}, {"type": "text", "text": BARE}]
    server.hook = lambda request: Response(
        body={"choices": [{"message": {"role": "assistant", "content": parts}}]}
    )
    assert ask() == ["The shop opens at 9."]


def test_a_cut_reply_is_asked_for_again_with_more_room(server, ask):
    server.hook = lambda request: says('{"said": "It clo', "length") if request.number == 0 else None
    assert ask() == ["hello"]
    assert [request.body["max_tokens"] for request in server.requests] == [2048, 16384]


def test_a_reply_that_fills_the_larger_room_too_names_the_setting(server, ask):
    server.hook = lambda request: says(BARE, "length", {"completion_tokens": request.body["max_tokens"]})
    [failure] = ask()
    assert "judge.max_tokens" in str(failure)
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        (says(None, "content_filter"), "blocked by the provider's filter"),
        (says(None, refusal="I cannot help with that."), "declined"),
    ],
)
def test_a_filtered_or_declined_request_is_not_retried(server, ask, response, reason):
    server.hook = lambda request: response
    assert reason in str(ask()[0])
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "response",
    [
        Response(body="<html>Gateway</html>", headers={"Content-Type": "text/html"}),
        Response(body='{"choices": [{"mess'),
        Response(body={"choices": []}),
        Response(body={"choices": None}),
        Response(body={"choices": [{"message": None}]}),
        Response(body={"error": {"message": "Upstream is overloaded.", "code": 502}}),
        Response(body=[]),
        says(None),
    ],
)
def test_a_success_that_holds_no_reply_is_retried(server, ask, response):
    server.hook = lambda request: response if request.number == 0 else None
    assert ask() == ["hello"]


@pytest.mark.parametrize(
    ("words", "tokens_read", "cut"),
    [(4500, 4096, True), (9000, 3000, True), (3200, 4096, False), (4500, 5000, False), (4500, 10, False)],
)
def test_a_prompt_that_the_server_cut_in_silence_gives_no_score(server, ask, words, tokens_read, cut):
    server.hook = lambda request: says(BARE, usage={"prompt_tokens": tokens_read})
    [reply] = ask("word " * words)
    assert isinstance(reply, NoReply) == cut
    assert ("OLLAMA_CONTEXT_LENGTH" in str(reply)) == cut


@pytest.mark.parametrize(
    "respond", [says, lambda text: says(None, refusal=text), lambda text: error(400, f"Bad input: {text}")]
)
def test_a_failure_never_repeats_the_prompt(server, ask, respond):
    server.hook = lambda request: respond(request.text)
    [failure] = ask("The confidential margin on hats is forty percent.")
    assert isinstance(failure, NoReply)
    assert "confidential" not in str(failure)


def test_usage_counts_failed_attempts_too(server, ask):
    server.hook = lambda request: says("no" if request.number == 0 else BARE, usage={"completion_tokens": 7})
    session = Session()
    ask(session=session)
    assert (session.usage.requests, session.usage.output_tokens) == (2, 14)
    assert session.usage.input_tokens == sum(request.input_tokens for request in server.requests)
