"""What the action decides before it runs anything."""

from base64 import b64encode
from http.server import BaseHTTPRequestHandler

import pytest

from ragcheck.errors import RagcheckError
from tests.support.fake_github import TOKEN
from tests.support.loopback import LoopbackServer
from tests.support.project import Project

CASE = {"id": "a", "question": "When?", "answer": "Soon.", "checks": {"json": {"schema": "case.schema.json"}}}


@pytest.fixture
def base(project, runner):
    project.config("faq/ragcheck.yaml", dataset="golden/*.jsonl", checks={"json": {"schema": "../all.json"}})
    project.cases([CASE], "faq/golden/a.jsonl")
    project.cases([CASE | {"id": "b", "question": "Why?"}], "faq/golden/b.jsonl")
    for name in ("all.json", "faq/case.schema.json", "app/rag.py", "app/notes.md", "README.md"):
        project.write(name, "{}")
    commit = project.commit()
    runner.event("pull_request", base=commit)
    return commit


def plan(runner, **inputs):
    return runner.plan(config="faq/ragcheck.yaml", **inputs)


def shallow_clone(project, runner, branch):
    clone = Project(project.folder.with_name("clone"))
    project.git("clone", "-q", "--depth=1", "-b", branch, project.folder.as_uri(), str(clone.folder))
    runner.monkeypatch.chdir(clone.folder)
    runner.set(GITHUB_SHA=clone.git("rev-parse", "HEAD"))
    return clone


@pytest.fixture
def merged(project, base):
    """The test merge, built on a main that has moved on since the event's `base.sha`."""
    project.git("switch", "-qc", "topic")
    topic = project.commit("topic")
    project.git("switch", "-q", "main")
    main = project.commit("main moves on")
    project.git("switch", "-qc", "merge")
    project.git("merge", "-q", "--no-ff", "topic", "-m", "merge")
    return topic, main


def test_the_base_is_the_test_merges_first_parent_even_on_a_shallow_checkout(project, runner, base, merged):
    topic, main = merged
    clone = shallow_clone(project, runner, "merge")
    runner.event("pull_request", base=base, head=topic)
    assert f"--base-ref={main}" in plan(runner).arguments
    assert clone.git("cat-file", "-t", main) == "commit"
    assert "extraheader" not in clone.read(".git/config")


def test_a_checked_out_head_that_is_itself_a_merge_is_not_taken_for_the_test_merge(
    project, runner, base, merged
):
    clone = shallow_clone(project, runner, "merge")
    runner.event("pull_request", base=base, head=clone.git("rev-parse", "HEAD"))
    assert f"--base-ref={base}" in plan(runner).arguments


def test_a_fetch_sends_the_token_in_place_of_checkouts_and_only_to_github(project, runner, github, base):
    sent = []

    class Remote(BaseHTTPRequestHandler):
        def do_GET(self):
            sent.append(self.headers.get_all("Authorization"))
            self.send_error(404)

    runner.event("pull_request", base="1" * 40)
    with LoopbackServer(Remote) as remote:
        project.git("remote", "add", "origin", f"{remote.origin}/acme/rag")
        project.git("config", f"http.{remote.origin}/.extraheader", "Authorization: checkouts")
        for server in (remote.origin, github.origin):
            runner.set(GITHUB_SERVER_URL=server)
            assert "Cannot read the commit" in plan(runner).problem
    assert sent == [["Basic " + b64encode(f"x-access-token:{TOKEN}".encode()).decode()], ["checkouts"]]


def test_a_base_that_the_event_names_only_by_branch_is_found_without_a_fetch(project, runner, base):
    project.git("update-ref", "refs/remotes/origin/main", base)
    project.commit()
    runner.event("pull_request")
    assert f"--base-ref={base}" in plan(runner).arguments


def test_a_change_that_converts_a_parquet_dataset_can_still_read_the_bases(project, runner, base):
    old = project.write("faq/golden/old.parquet", "")
    runner.event("pull_request", base=project.commit())
    old.unlink()
    plan(runner)
    assert runner.outputs["heavy"] == "true"


def test_a_merge_queue_is_judged_against_its_base_whatever_the_paths(runner, base):
    runner.event("merge_group", merge_group={"base_sha": base})
    assert f"--base-ref={base}" in plan(runner, paths="app/**").arguments


def test_pull_request_target_is_refused(runner, base):
    runner.event("pull_request_target")
    assert "Use the event `pull_request`" in plan(runner).problem


@pytest.mark.parametrize("event", ["push", "workflow_dispatch", "schedule"])
def test_other_events_always_judge_the_system_and_a_scheduled_one_afresh(runner, base, event):
    runner.event(event)
    arguments = plan(runner, paths="app/**").arguments
    assert arguments[0] == "run"
    assert not any(argument.startswith("--base-ref") for argument in arguments)
    assert ("--no-cache" in arguments) == (event == "schedule")


@pytest.mark.parametrize(
    ("paths", "changed", "affected"),
    [
        ("app/**", "README.md", False),
        ("app/**", "app/deep/new.py", True),
        ("app", "app/rag.py", True),
        ("**.py", "app/rag.py", True),
        ("**/*.md", "README.md", True),
        ("- 'app/**'\n- '!**/*.md'", "app/notes.md", False),
        ("app/**, !**/*.md, app/notes.md", "app/notes.md", True),
        ("!**/*.md", "README.md", False),
        ("!**/*.md", "app/rag.py", True),
        ("misspelt/**", "README.md", True),
        ("app/**", "faq/ragcheck.yaml", True),
        ("app/**, !faq/**", "faq/golden/a.jsonl", True),
        ("app/**", "faq/ragcheck.baseline.json", True),
        ("app/**", "faq/case.schema.json", True),
        ("app/**", "all.json", True),
        ("app/**", ".github/workflows/ragcheck.yml", True),
    ],
)
def test_paths(project, runner, base, paths, changed, affected):
    before = project.read(changed) if (project.folder / changed).exists() else ""
    project.write(changed, before + "\n")
    project.commit()
    planned = plan(runner, paths=paths)
    assert (bool(planned.arguments), planned.problem) == (affected, None)


@pytest.mark.parametrize("command", [("rm", "faq/golden/b.jsonl"), ("mv", "app/rag.py", "moved.py")])
def test_a_file_that_only_the_base_has_counts(project, runner, base, command):
    project.git(*command)
    project.commit()
    assert plan(runner, paths="app/**").arguments


@pytest.mark.parametrize(
    ("private", "asked", "hidden"),
    [(True, "", False), (False, "", True), (None, "", True), (False, "true", False)],
)
def test_a_public_repository_hides_passages_and_keeps_no_replies(runner, base, private, asked, hidden):
    runner.event("push", private=private)
    assert ("--hide-passages" in plan(runner, publish_passages=asked).arguments) == hidden
    assert ("replies" not in runner.outputs) == hidden


@pytest.mark.parametrize(
    ("settings", "models", "heavy"),
    [
        ({}, True, "false"),
        ({"metrics": []}, False, "false"),
        ({"judge": {"model": "m"}}, False, "true"),
        ({"judge": {"model": "m", "embedding_model": "local"}}, True, "true"),
    ],
)
def test_only_what_the_judge_needs_is_installed_and_cached(project, runner, settings, models, heavy):
    project.config(**settings)
    project.cases([CASE])
    runner.event("push")
    runner.plan()
    assert ("models" in runner.outputs, runner.outputs["heavy"]) == (models, heavy)


def test_configs_and_shards_share_no_artifact_cache_or_folder(project, runner, base):
    project.config("faq+ragcheck.yaml", dataset="faq/golden/a.jsonl")
    seen = []
    for config, shard in (("faq/ragcheck.yaml", ""), ("faq+ragcheck.yaml", ""), ("faq/ragcheck.yaml", "1/2")):
        report = runner.plan(config=config, shard=shard).report
        seen += [report, runner.outputs["artifact"], runner.outputs["replies-key"]]
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize("inputs", [{"comment": "maybe"}, {"shard": "one"}, {"shard": "1/2", "merge": "x"}])
def test_a_bad_input_is_named(runner, inputs):
    with pytest.raises(RagcheckError, match=f"`{next(iter(inputs))}`"):
        runner.plan(**inputs)
