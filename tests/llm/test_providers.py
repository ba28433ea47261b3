import logging
import socket

import pytest

from ragcheck.config.judge import JudgeConfig
from ragcheck.errors import RagcheckError
from ragcheck.judges.build import build_judge
from ragcheck.records.score import Unscored
from tests.support.fake_judge import FakeJudge, Response, error
from tests.support.judging import task

KEY = "sk-planted-0123456789abcdef"
RELEVANCY = ("answer_relevancy",)


def refusing(complaints):
    def hook(request):
        return next((response for name, response in complaints.items() if name in request.body), None)

    return hook


def test_a_reasoning_model_teaches_the_client_its_parameters_once(server, ask, caplog):
    caplog.set_level(logging.INFO, "ragcheck")
    server.hook = refusing(
        {
            "temperature": error(400, "Unsupported value: 'temperature' does not support 0."),
            "top_p": error(400, "Not supported with this model.", param="top_p"),
            "max_tokens": error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
        }
    )
    assert ask(*"abc", concurrency=1, parameters={"top_p": 0.1, "reasoning_effort": "low"}) == list("abc")
    last = server.requests[-1].body
    assert (last["max_completion_tokens"], last["reasoning_effort"]) == (2048, "low")
    assert len(server.requests) == 3 + 3
    assert len([record for record in caplog.records if "refused" in record.message]) == 3


def test_requests_in_flight_together_give_up_no_more_than_was_refused(server, ask):
    def hook(request):
        if request.body["response_format"]["type"] == "json_schema":
            return error(400, "'response_format' of type 'json_schema' is not supported with this model.")
        return None

    server.hook = hook
    assert ask(*"abcdefgh") == list("abcdefgh")
    assert server.requests[-1].body["response_format"] == {"type": "json_object"}


@pytest.mark.parametrize(
    ("field", "response"),
    [
        ("response_format", error(400, "response_format is unavailable")),
        (
            "seed",
            Response(400, [{"error": {"code": 400, "message": 'Unknown name "seed": Cannot find field.'}}]),
        ),
        ("seed", Response(422, {"detail": "Unexpected keys in the request: {'seed'}"})),
        (
            "max_tokens",
            error(400, "You requested 5000 tokens (2952 in the messages, 2048 in the completion)."),
        ),
    ],
    ids=["no structured output", "gemini", "transformers serve", "vllm"],
)
def test_a_field_that_the_server_refuses_is_dropped(server, ask, field, response):
    server.hook = refusing({field: response})
    assert ask(parameters={"seed": 1}) == ["hello"]


@pytest.mark.parametrize("model", ["gpt-5-pro", "gpt-5.1-codex", "o3", "claude-sonnet-4-5", "qwen3:8b"])
def test_a_request_is_the_same_whatever_the_model_is_called(server, ask, model):
    ask(model=model)
    [request] = server.requests
    assert request.path == "/v1/chat/completions"
    # Anthropic takes no `n` and only a strict schema, Gemini no `seed`, Ollama only `max_tokens`.
    assert set(request.body) - {"stream"} == {
        "model",
        "messages",
        "temperature",
        "max_tokens",
        "response_format",
    }
    assert request.body["temperature"] == 0
    assert request.body["response_format"]["json_schema"]["strict"] is True


def test_a_prompt_too_long_for_llama_cpp_costs_only_its_case(server, ask):
    too_long = error(400, "the request exceeds the available context size", type="exceed_context_size_error")
    server.hook = lambda request: too_long if request.text == "long" else None
    failure, reply = ask("long", "short")
    assert "exceeds the available context size" in str(failure)
    assert (reply, len(server.requests)) == ("short", 2)


def test_azures_filter_costs_only_its_case_and_is_not_retried(server, ask):
    blocked = error(400, "The response was filtered.", param="prompt", code="content_filter")
    server.hook = lambda request: blocked if request.text == "doses" else None
    failure, *replies = ask("doses", *"abcd")
    assert "blocked by the provider's filter" in str(failure)
    assert (replies, len(server.requests)) == (list("abcd"), 5)


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "refused the key in JUDGE_KEY"),
        (Response(400, [{"error": {"message": "API key not valid."}}]), "refused the key in JUDGE_KEY"),
        (error(404, "No such model.", code="model_not_found"), "does not serve `fake`"),
        (error(400, "Invalid model name passed in model=fake"), "does not serve `fake`"),
        (Response(404, "404 page not found"), "often ends in /v1"),
        (error(429, "You exceeded your quota.", type="insufficient_quota"), "no quota left"),
        (error(429, "Limit reached.", code="project_spend_limit_exceeded"), "no quota left"),
        (error(400, "Your credit balance is too low."), "no quota left"),
        (error(429, "Slow down.", {"Retry-After": 3600}), "a wait of 3600 s"),
    ],
)
def test_what_no_retry_can_mend_stops_the_run_at_once(server, ask, monkeypatch, response, cause):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    server.hook = lambda request: response
    with pytest.raises(RagcheckError, match=cause) as raised:
        ask(*map(str, range(50)), concurrency=2, api_key_env="JUDGE_KEY")
    assert len(server.requests) <= 2
    assert KEY not in str(raised.value)


def test_an_endpoint_where_nothing_listens_stops_the_run(ask):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(RagcheckError, match=f"Cannot reach the judge at http://{address}/v1 "):
            ask(base_url=f"http://user:hunter2hunter2@{address}/v1")


@pytest.mark.parametrize("value", [None, "", " \n"])
@pytest.mark.parametrize(
    ("settings", "variable"),
    [
        ({}, "OPENAI_API_KEY"),
        ({"base_url": "http://127.0.0.1:1/v1", "api_key_env": "JUDGE_KEY"}, "JUDGE_KEY"),
    ],
)
@pytest.mark.usefixtures("server")
def test_a_missing_key_is_named_before_any_request(tmp_path, monkeypatch, settings, variable, value):
    if value is not None:
        monkeypatch.setenv(variable, value)
    with pytest.raises(RagcheckError, match=f"{variable} is not set or is empty"):
        build_judge(JudgeConfig(model="gpt-4o", **settings), tmp_path)


@pytest.mark.parametrize("url", ["localhost:11434", "ftp://127.0.0.1", "http://", "http://127.0.0.1:port/v1"])
def test_a_base_url_that_is_no_address_is_refused(tmp_path, url):
    with pytest.raises(RagcheckError, match="must be an address"):
        build_judge(JudgeConfig(model="fake", base_url=url), tmp_path)


def test_the_address_and_key_come_from_the_environment(server, ask, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/chat/completions?api-version=preview")
    monkeypatch.setenv("OPENAI_API_KEY", f"{KEY}\n")
    ask(base_url=None)
    assert server.requests[0].path == "/v1/chat/completions?api-version=preview"
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_embeddings_elsewhere_never_see_the_chat_providers_key(server, assess, monkeypatch):
    monkeypatch.setenv("JUDGE_KEY", KEY)
    monkeypatch.setenv("OTHER_KEY", "another-key")
    with FakeJudge() as other:
        settings = {"api_key_env": "JUDGE_KEY", "embedding_base_url": other.url}
        assess(task(metrics=RELEVANCY), **settings)
        assess(task(metrics=RELEVANCY, fresh=True), **settings, embedding_api_key_env="OTHER_KEY")
    assert [request.headers["authorization"] for request in other.requests] == [
        "Bearer none",
        "Bearer another-key",
    ]
    assert all(isinstance(text, str) for text in other.requests[0].texts)
    assert {request.kind for request in server.requests} == {"question"}


def test_local_embeddings_send_no_request(server, assess, monkeypatch):
    monkeypatch.setattr(
        "ragcheck.judges.local.embedder.embed", lambda texts, folder: [[1.0, 0.0], [0.6, 0.8]]
    )
    [assessment] = assess(task(metrics=RELEVANCY), embedding_model="local")
    assert assessment.outcomes["answer_relevancy"].value == 0.6
    assert [request.kind for request in server.requests] == ["question"]


def test_a_provider_without_embeddings_is_told_about_the_local_ones(server, assess):
    server.hook = lambda request: error(404, "Not found") if request.is_embedding else None
    with pytest.raises(RagcheckError, match="embedding_model: local"):
        assess(task(metrics=RELEVANCY))


@pytest.mark.parametrize("vectors", [[], [[1.0]], [[1.0], [1.0, 2.0]], [[1.0], ["x"]], [[0.0], [0.0]]])
def test_broken_embeddings_give_no_score(server, assess, vectors):
    body = {"data": [{"index": index, "embedding": vector} for index, vector in enumerate(vectors)]}
    server.hook = lambda request: Response(body=body) if request.is_embedding else None
    [assessment] = assess(task(metrics=RELEVANCY))
    assert isinstance(assessment.outcomes["answer_relevancy"], Unscored)
