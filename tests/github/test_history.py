import json
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest

from ragcheck.errors import RagcheckError
from ragcheck.github.history import append_record, parse_history, record_line
from ragcheck.github.history_branch import HISTORY_FILE, push_record
from ragcheck.github.job import Job
from ragcheck.report.trend_chart import render_chart
from tests.github.results import JUDGE, result
from tests.support.project import Project

FIRST_FORMAT = (
    '{"format":"ragcheck-history/1","config":"ragcheck.yaml","started":"2027-01-02T03:04:05+00:00",'
    '"commit":null,"verdict":"pass","pass_rate":1.0,"judge":{"engine":"local","model":null,"fingerprint":"f"},'
    '"metrics":{"faithfulness":{"mean":0.9,"threshold":0.85,"scale":1.0,"errors":0}},"baseline_reason":null}'
)


def run_on(day, config="ragcheck.yaml", **fields):
    return result(run={"started": f"2027-01-{day:02}T03:00:00Z", "config": config}, **fields)


@pytest.fixture
def origin(project):
    remote = Project(project.folder.with_name("origin.git"))
    project.write("app.py", "")
    project.commit()
    project.git("clone", "-q", "--bare", ".", str(remote.folder))
    project.git("remote", "add", "origin", "../origin.git")
    return remote


def test_the_table_and_the_chart_mark_a_new_judge_and_an_accepted_drop(project):
    project.config(history="history.jsonl")
    reason = "<script>cheaper</script> & \x00\uffffquicker"
    accepted = {"comparison": {"matched": 1, "reason": reason}}
    later = [run_on(3, judge=JUDGE | {"fingerprint": "two"}, **accepted), run_on(2, mean=0.8499, **accepted)]
    for run in (run_on(1), *later):
        append_record(project.folder / "history.jsonl", run)
    first, second, third = project.ragcheck("history", expect=0).stdout.splitlines()[2:5]
    assert first.split()[-1] == "0.950"
    assert "0.849" in second
    assert "Accepted: <script>" in second
    assert third.endswith("New judge: local (small)")

    chart = ElementTree.fromstring(project.read("ragcheck-report/history.svg"))
    assert "Accepted: <script>cheaper</script> & quicker" in "".join(chart.itertext())
    paths = {path.get("class"): path.get("d") for path in chart.findall(".//{*}path")}
    assert (paths["mean"].count("M"), paths["threshold"].count("H")) == (2, 3)
    assert [dot.get("class") for dot in chart.findall("{*}circle")] == ["dot", "dot low", "dot"]
    assert "Refunds" not in project.read("history.jsonl")


def test_the_first_format_opens_also_with_a_later_releases_keys():
    later = json.dumps(json.loads(FIRST_FORMAT) | {"new": 1})
    records = parse_history(f"{FIRST_FORMAT}\r\n\n{later}", "history.jsonl")
    assert [record.metrics["faithfulness"].mean for record in records] == [0.9, 0.9]


def test_a_damaged_line_is_named():
    with pytest.raises(RagcheckError, match=r"history\.jsonl:2"):
        parse_history(f"{FIRST_FORMAT}\n<<<<<<< HEAD\n", "history.jsonl")


def test_one_run_with_no_metric_still_draws():
    ElementTree.fromstring(render_chart(parse_history(record_line(result(metrics={})), "")))


def test_appending_at_once_loses_nothing_even_without_a_last_newline(project):
    path = project.write("history.jsonl", FIRST_FORMAT)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda day: append_record(path, run_on(day)), range(1, 25)))
    assert len(parse_history(path.read_text(), "")) == 25


def test_foreign_files_are_left_alone(project):
    with pytest.raises(RagcheckError, match="did not make it"):
        append_record(project.write("mine.svg", "<svg/>"), result())
    project.write("history.jsonl", FIRST_FORMAT)
    project.ragcheck("history", "history.jsonl", "--svg", "mine.svg", expect=2)
    assert project.read("mine.svg") == "<svg/>"


def test_runs_that_push_at_once_lose_nothing_and_leave_the_checkout_alone(project, runner, origin):
    project.write("app.py", "uncommitted")
    state = [project.git("status", "--porcelain"), project.git("for-each-ref"), project.git("count-objects")]
    runs = [run_on(1), run_on(2), run_on(3), run_on(4, "faq/ragcheck.yaml")]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda run: push_record(Job.from_environment(), project.folder, "data", run), runs))
    assert len(origin.git("show", f"data:{HISTORY_FILE}").splitlines()) == 4
    assert "3 runs" in origin.git("show", "data:ragcheck.yaml.svg")
    assert [
        project.git("status", "--porcelain"),
        project.git("for-each-ref"),
        project.git("count-objects"),
    ] == state
    table = project.ragcheck("history", "--branch", "data", "--last", 2, expect=0).stdout
    assert [line[:10] for line in table.splitlines()[2:-2]] == ["2027-01-02", "2027-01-03"]


@pytest.mark.parametrize(
    ("event", "ref", "recorded"),
    [
        ("push", "main", True),
        ("schedule", "main", True),
        ("push", "topic", False),
        ("pull_request", "main", False),
    ],
)
def test_only_the_default_branch_is_recorded(runner, origin, event, ref, recorded):
    runner.event(event, ref=f"refs/heads/{ref}")
    runner.publish(result(), history_branch="data")
    assert bool(origin.git("branch", "--list", "data")) == recorded


def test_a_branch_of_the_users_is_never_written_to(runner, origin, capsys):
    tip = origin.git("rev-parse", "main")
    runner.event("push")
    runner.publish(result(), history_branch="main")
    assert origin.git("rev-parse", "main") == tip
    assert "did not make it" in capsys.readouterr().out
