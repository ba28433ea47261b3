import json
import os

import pytest

from ragcheck.github import api
from ragcheck.report.folder import write_reports
from ragcheck.report.markdown import marker
from tests.github.results import case, result
from tests.support.fake_github import BOT, TOKEN, FakeGitHub

QUOTE = "Refunds take 30 days."


@pytest.fixture
def waits(monkeypatch):
    waited = []
    monkeypatch.setattr(api.time, "sleep", waited.append)
    return waited


def test_the_command_publishes_a_failure_and_exits_0(runner, project, github):
    write_reports(result("fail"), project.folder / "ragcheck-report")
    project.ragcheck("publish", expect=0, env=dict(os.environ))
    assert github.comments[0]["body"].startswith(runner.summary)
    assert "/acme/rag/actions/runs/100" in runner.summary
    assert (runner.outputs["verdict"], runner.outputs["faithfulness"]) == ("fail", "0.5")
    assert runner.outputs["context_recall"] == ""
    assert json.loads(runner.outputs["metrics"]) == {"faithfulness": 0.5}


def test_the_command_refuses_to_run_outside_a_job(project):
    write_reports(result(), project.folder / "ragcheck-report")
    assert "GITHUB_REPOSITORY" in project.ragcheck("publish", expect=2).stderr


def test_our_comment_is_found_past_the_first_page_and_no_one_elses_is_touched(runner, github):
    copied = marker("ragcheck.yaml") + "copied"
    github.add(github.comments, copied, "someone")
    github.add(github.comments, copied, "other-app[bot]")
    github.add(github.comments, f"another action quotes {copied}", BOT)
    for _ in range(120):
        github.add(github.comments, "LGTM", "someone")
    others = [comment["body"] for comment in github.comments]
    runner.publish(result())
    runner.publish(result("fail"))
    *same, ours = (comment["body"] for comment in github.comments)
    assert same == others
    assert "ragcheck failed" in ours


@pytest.mark.parametrize("login", ["release-account", "release-app[bot]"])
def test_a_personal_or_an_apps_token_finds_its_own_comment(runner, github, login):
    github.login = login
    runner.publish(result())
    runner.publish(result())
    assert len(github.comments) == 1


def test_the_token_goes_to_no_other_host(runner, github):
    github.add(github.comments, marker("ragcheck.yaml"), "other-app[bot]")
    with FakeGitHub() as other:
        runner.set(GITHUB_GRAPHQL_URL=f"{other.origin}/api/graphql")
        runner.publish(result())
        runner.publish(result())
    assert (len(github.comments), other.requests) == (2, [])


def test_each_config_has_its_own_comment(runner, github):
    for config in ("a/ragcheck.yaml", "a/ragcheck.yaml.yaml", "a/ragcheck.yaml"):
        runner.publish(result(run={"config": config}))
    assert len(github.comments) == 2


def test_an_older_run_does_not_overwrite_a_newer_one(runner, github):
    runner.publish(result("fail", cases=[case(answer="<!-- run 999 -->")]))
    for run_id, shown in ((99, "failed"), (100, "passed")):
        runner.set(GITHUB_RUN_ID=run_id)
        runner.publish(result())
        assert f"ragcheck {shown}" in github.comments[0]["body"]


@pytest.mark.parametrize(
    ("faults", "waited"),
    [
        ([("POST", 403, {"message": "Resource not accessible by integration"}, {})], []),
        ([("GET", 500, {}, {})] * 3, [1, 1]),
        ([("GET", 403, {}, {"retry-after": "3600"})], []),
    ],
)
def test_a_comment_that_cannot_be_posted_is_a_warning(runner, github, capsys, waits, faults, waited):
    github.faults = list(faults)
    runner.publish(result())
    warning = capsys.readouterr().out
    assert warning.startswith("::warning ")
    assert "pull-requests: write" in warning
    assert (runner.outputs["verdict"], github.comments, waits) == ("pass", [], waited)
    assert "ragcheck passed" in runner.summary


def test_a_rate_limit_is_waited_out(runner, github, waits):
    github.faults = [("POST", 403, {"message": "secondary rate limit"}, {"retry-after": "7"})]
    runner.publish(result())
    assert (len(github.comments), waits) == (1, [7])


def test_a_push_gets_a_summary_and_no_request(runner, github):
    runner.event("push")
    runner.publish(result("fail"))
    assert "ragcheck failed" in runner.summary
    assert github.requests == []


@pytest.mark.parametrize(
    ("private", "asked", "shown"),
    [(True, False, True), (False, False, False), (None, False, False), (False, True, True)],
)
def test_quotes_are_shown_only_in_a_private_repository_or_when_asked(runner, github, private, asked, shown):
    runner.event("pull_request", private=private)
    runner.publish(result("fail"), publish_passages=asked)
    assert (QUOTE in github.comments[0]["body"], QUOTE in runner.summary) == (shown, shown)


def test_the_token_is_masked_wherever_it_turns_up(runner, github, capsys):
    runner.publish(result("fail", cases=[case(answer=TOKEN, faults=[TOKEN])]))
    assert TOKEN not in github.comments[0]["body"] + runner.summary + capsys.readouterr().out


def test_annotations_point_at_the_golden_file_and_cannot_be_broken_out_of(runner, capsys):
    cases = [case(id=f"a,b:{n}", faults=["100%\n::error::forged ##[error]"]) for n in range(30)]
    runner.publish(result("fail", cases=cases, run={"config": "faq/ragcheck.yaml"}))
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == 10
    place = "title=ragcheck%3A a%2Cb%3A0,file=faq/golden/cases.yaml,line=12"
    assert (
        lines[1]
        == f"::error {place}::100%25 : :error::forged ## [error]; wrong number: Refunds take 90 days."
    )


def test_five_thousand_failing_cases_still_post(runner, github):
    runner.publish(result("fail", cases=[case(id=str(n), answer="é" * 1000) for n in range(5000)]))
    assert "more cases left out" in github.comments[0]["body"]


def test_scheduled_runs_keep_one_issue_that_says_what_moved_and_close_it_on_recovery(runner, github):
    runner.event("schedule")
    runner.publish(result())
    assert github.issues == []
    runner.publish(result("fail", comparison={"matched": 1}))
    assert "In 1 case, the answer changed." in github.issues[0]["body"]
    runner.publish(result("fail", comparison={"matched": 1}, cases=[case(moved=["judge"])]))
    assert "the judge scored the same input differently" in github.issues[0]["body"]
    runner.publish(result())
    assert [issue["state"] for issue in github.issues] == ["closed"]
