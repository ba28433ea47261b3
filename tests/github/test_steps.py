"""The action's steps in order, with real runs."""

import json
import shutil
from pathlib import Path

import pytest

from ragcheck.github import steps
from ragcheck.github.job import Job
from ragcheck.report.folder import write_reports
from tests.github.results import result
from tests.support.fake_github import TOKEN

PIPELINE = """
import os, pathlib, time
def answer(question):
    pathlib.Path("environment.txt").write_text(repr(os.environ))
    time.sleep(float(os.environ.get("DELAY", 0)))
    return {"answer": "Within 30 days.", "contexts": ["A private passage."]}
"""


@pytest.fixture(autouse=True)
def suite(project, runner):
    project.write("app.py", PIPELINE)
    project.cases([{"id": "a", "question": "When?"}, {"id": "b", "question": "How soon?"}])
    project.config(pipeline={"python": "app:answer"}, metrics=[], checks={"contains": "30 days"})
    runner.event("pull_request", base=project.commit(), private=False)


def test_a_pass_leaves_the_pipeline_no_token_and_the_artifact_no_passage(project, runner, github):
    outputs = runner.action()
    assert outputs["verdict"] == "pass"
    assert "ragcheck passed" in github.comments[0]["body"]
    assert TOKEN not in project.read("environment.txt")
    assert not any("A private passage" in file.read_text() for file in Path(outputs["report"]).iterdir())


@pytest.mark.parametrize("inputs", [{}, {"shard": "1/1"}])
def test_a_passage_in_the_pipelines_error_is_not_published(project, runner, github, capfd, inputs):
    project.write("app.py", "def answer(question):\n    raise ValueError('too long: A private passage.')")
    files = Path(runner.action(**inputs)["report"]).iterdir()
    published = "".join(
        [*capfd.readouterr(), str(github.comments), *(file.read_text(encoding="utf-8") for file in files)]
    )
    assert "app.py:2: ValueError: (hidden)" in published
    assert "A private passage" not in published


def test_an_unreadable_base_is_an_error_whatever_result_the_checkout_holds(project, runner, github):
    write_reports(result(), project.folder / "ragcheck-report")
    runner.event("pull_request", base="1" * 40)
    outputs = runner.action()
    assert outputs["verdict"] == "error"
    assert "fetch-depth" in github.comments[0]["body"]
    assert json.loads(Path(outputs["report"], "result.json").read_text())["verdict"] == "error"


@pytest.mark.parametrize("ending", ["", "2", "-9", steps.TIMED_OUT])
def test_a_passing_result_counts_only_with_exit_code_0(runner, ending):
    plan = runner.plan()
    write_reports(result(), plan.report)
    steps.finish(Job.from_environment(), plan, ending)
    assert (runner.outputs["verdict"], runner.outputs["faithfulness"]) == ("error", "")


def test_a_run_past_its_time_limit_is_stopped(runner):
    runner.set(DELAY=50)
    assert runner.action(timeout_minutes=0.02)["verdict"] == "error"
    assert "timeout-minutes" in runner.summary


def test_a_missing_secret_is_an_error_that_names_it(project, runner, github):
    judge = {"engine": "audit", "model": "m", "base_url": github.url, "api_key_env": "JUDGE_KEY"}
    project.config(pipeline={"python": "app:answer"}, metrics=["faithfulness"], judge=judge)
    runner.set(JUDGE_KEY="")
    runner.event("push")
    assert runner.action()["verdict"] == "error"
    assert "JUDGE_KEY" in runner.summary


def test_not_affected_starts_no_comment_but_replaces_an_earlier_failure(project, runner, github):
    assert runner.action(paths="app.py")["verdict"] == "not-affected"
    assert github.comments == []
    assert not (project.folder / "environment.txt").exists()
    runner.publish(result("fail"))
    runner.action(paths="app.py")
    assert "not affected" in github.comments[0]["body"]


def test_shards_give_no_verdict_and_their_merge_fails_until_the_set_is_whole(runner, github):
    shards = runner.folder / "shards"
    verdicts = [runner.action(merge=shards)["verdict"]]
    for shard in ("1/2", "2/2"):
        outputs = runner.action(shard=shard)
        shutil.copytree(outputs["report"], shards, dirs_exist_ok=True)
        verdicts += [outputs["verdict"], runner.action(merge=shards)["verdict"]]
    assert verdicts == ["error", "sharded", "error", "sharded", "pass"]
    assert len(github.comments) == 1


def test_recording_a_baseline(runner):
    runner.event("workflow_dispatch")
    outputs = runner.action(record_baseline="--new $(policy)")
    assert outputs["verdict"] == "recorded"
    assert json.loads(Path(outputs["baseline"]).read_text())["reason"] == "--new $(policy)"
