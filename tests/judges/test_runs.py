"""The LLM engines through the command line."""

import asyncio
import random

import pytest

from tests.support.fake_judge import DROP, FakeJudge, error, says
from tests.support.invented_cases import invented_cases
from tests.support.judging import FIVE

KEY = "sk-planted-0123456789abcdef"


def scores(project):
    return [{name: case["scores"][name] for name in FIVE} for case in project.result()["cases"]]


def test_ragas_engine_equals_plain_ragas_even_when_three_requests_in_ten_fail(server, project):
    from tests.support import plain_ragas

    cases = invented_cases(10)
    plain = asyncio.run(plain_ragas.score(cases, FIVE, server.url, 16))
    assert all(len({case[name] for case in plain}) > 1 for name in FIVE)
    prompts = {request.texts[-1] for request in server.requests if not request.is_embedding}
    server.requests.clear()

    faults = [error(429), error(500), DROP, says('{"statements": ["It clo', "length"), says("{'verdict': 1,")]
    rng = random.Random(0)
    server.hook = lambda request: rng.choice(faults) if rng.random() < 0.3 else None
    project.cases(cases)
    project.config(judge=server.settings(), metrics=list(FIVE))
    project.ragcheck("run")
    assert scores(project) == [pytest.approx(case, abs=1e-6) for case in plain]
    assert {request.text for request in server.requests if not request.is_embedding} == prompts


def test_a_judge_that_fails_on_one_case_in_five_never_passes(server, project):
    server.hook = lambda r: {"verdict": "good"} if r.given["question"].endswith(("0)", "5)")) else None
    project.cases(invented_cases(10))
    project.config(judge=server.settings(engine="audit"), metrics=["faithfulness"])
    done = project.ragcheck("run", expect=2)
    summary = project.result()["metrics"]["faithfulness"]
    assert (summary["scored"], summary["errors"]) == (8, 2)
    assert "8 of 10" in done.output
    assert "8 of 10" in project.read("ragcheck-report/report.md")


def test_a_key_that_the_server_echoes_is_written_nowhere(server, project):
    def echo(request):
        sent = request.headers["authorization"]
        if "(ticket 0)" in request.text:
            return error(400, f"{'x' * 280} {sent}")
        return {"tone": {"reason": f"You sent {sent}", "score": 9}}

    server.hook = echo
    project.cases(invented_cases(2))
    project.config(judge=server.settings(api_key_env="JUDGE"), metrics=[], rubric=["tone"])
    done = project.ragcheck("run", expect=2, env={"JUDGE": KEY})
    written = done.output + "".join(path.read_text() for path in project.folder.rglob("*") if path.is_file())
    assert "You sent Bearer [redacted]" in written
    assert KEY[:10] not in written


def test_nothing_but_the_judge_is_contacted_and_a_cached_run_loads_no_library(server, project):
    # Every connection that is not to the judge would go to `elsewhere`, as the proxy or as LangSmith.
    with FakeJudge() as elsewhere:
        env = dict.fromkeys(
            ("http_proxy", "https_proxy", "LANGSMITH_ENDPOINT"), elsewhere.url.removesuffix("/v1")
        )
        env |= {"no_proxy": "127.0.0.1", "LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "key"}
        project.cases(invented_cases(2))
        project.config(judge=server.settings())
        project.ragcheck("run", env=env | {"RAGAS_DO_NOT_TRACK": "1"})
        assert elsewhere.connections == 0 < server.connections
    first = project.result()["metrics"]
    server.requests.clear()
    done = project.ragcheck("run", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert (project.result()["metrics"], server.requests) == (first, [])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pydantic" in imported
    assert not imported & {"ragas", "openai", "langchain_openai", "datasets", "onnxruntime"}
