"""`action.yml` itself, in the workflows that `init` writes, under act and with no network."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ragcheck.github.scaffold import workflow_files
from tests.support.project import clean_environment

ROOT = Path(__file__).parents[2]
ACTION = f"acme/ragcheck@{'1' * 40}"
STUB = '{name: stub, description: stub, runs: {using: composite, steps: [{shell: bash, run: "true"}]}}'
HOSTILE = "@octocat #12 | <img src=x>\n::error::forged ##[error]forged <!-- ragcheck ragcheck.yaml -->"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """act's environment and options. The packages are fetched here, outside the namespace."""
    missing = [tool for tool in ("act", "uv", "unshare", "ip") if not shutil.which(tool)]
    if missing or subprocess.run(["unshare", "-n", "true"]).returncode:
        pytest.skip(f"needs {', '.join(missing) or 'the right to run `unshare -n`'}")
    folder = tmp_path_factory.mktemp("act")
    for name in ("action", "ragcheck"):
        shutil.copytree(ROOT / name, folder / "ragcheck" / name)
    shutil.copy(ROOT / "action.yml", folder / "ragcheck")
    (folder / "stub").mkdir()
    for name in ("", "restore", "save"):
        (folder / "stub" / name).mkdir(exist_ok=True)
        (folder / "stub" / name / "action.yml").write_text(STUB)
    remote = set(re.findall(r"uses: ([\w-]+/[\w-]+)\S*(@\w+)", (ROOT / "action.yml").read_text()))
    places = {name + commit: folder / "stub" for name, commit in remote} | {ACTION: folder / "ragcheck"}

    runner = {"RUNNER_TEMP": str(folder / "warm-up"), "GITHUB_OUTPUT": os.devnull}
    subprocess.run([ROOT / "action/install.sh", "all"], env=clean_environment() | runner, check=True)
    cache = subprocess.check_output(["uv", "cache", "dir"], text=True).strip()
    indexes = {name: value for name, value in os.environ.items() if name.startswith("UV_")}
    variables = {"PATH": os.environ["PATH"], "HOME": str(folder), "UV_CACHE_DIR": cache, "UV_OFFLINE": "1"}
    return indexes | variables, [f"--local-repository={name}={place}" for name, place in places.items()]


@pytest.fixture
def act(environment, project, tmp_path):
    variables, options = environment
    comments, event_file = tmp_path / "comments.json", tmp_path / "event.json"
    comments.write_text("[]")
    for name, text in workflow_files("ragcheck.yaml", ACTION).items():
        project.write(name.removesuffix(".example"), text)

    def run(workflow, event, **payload):
        event_file.write_text(json.dumps(payload | {"repository": {"private": True}}))
        driver = [sys.executable, "-m", "tests.github.under_act", project.folder, comments]
        arguments = [event, "-W", f".github/workflows/{workflow}.yml", "-e", event_file, *options]
        done = subprocess.run(
            ["unshare", "-n", *driver, *arguments],
            cwd=ROOT,
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=500,
        )
        return done.returncode, done.stdout, json.loads(comments.read_text())

    return run


def test_a_good_change_passes_and_comments_and_a_bad_one_updates_the_comment_and_fails(act, project):
    def answer_with(text):
        project.write("app.py", f"def answer(question):\n    return {text!r}\n")
        return project.commit()

    project.cases([{"id": "refund", "question": "How long do refunds take?"}])
    project.config(pipeline={"python": "app:answer"}, metrics=[], checks={"contains": "30 days"})
    answer_with("It takes 30 days.")
    project.ragcheck("baseline", expect=0)
    change = {"number": 7, "base": {"ref": "main", "sha": project.commit()}, "head": {"ref": "topic"}}

    answer_with("Refunds take 30 days.")
    code, log, (comment,) = act("ragcheck", "pull_request", pull_request=change)
    assert code == 0, log
    assert "ragcheck passed" in comment["body"]

    answer_with(HOSTILE)
    code, log, (updated,) = act("ragcheck", "pull_request", pull_request=change)
    assert code == 1, log
    assert updated["id"] == comment["id"]
    assert "ragcheck failed" in updated["body"]
    assert "It takes 30 days." in updated["body"]
    assert "file=cases.jsonl,line=1" in log
    assert not re.search(r"(::|##\[)error(::|\])forged", log)
    assert log.index("Success - Main Upload the report") < log.index("Failure - Main Pass or fail")


@pytest.mark.parametrize(("faithful", "deploys"), [(84, False), (85, True)])
def test_the_deploy_job_runs_at_the_threshold_and_not_below_it(act, project, faithful, deploys):
    passage = "Refunds take thirty days."
    answers = [passage] * faithful + ["Every parcel ships with free chocolate."] * (100 - faithful)
    project.cases(
        [
            {"question": f"Refund {n}?", "answer": text, "contexts": [passage]}
            for n, text in enumerate(answers)
        ]
    )
    project.config(metrics=["faithfulness"], judge={"engine": "audit", "model": "m", "base_url": "JUDGE_URL"})
    project.commit()
    code, log, comments = act("ragcheck-deploy", "push", ref="refs/heads/main")
    assert f"faithfulness=0.{faithful}" in log
    assert (code == 0, "| Replace this step with your deploy." in log, comments) == (deploys, deploys, []), (
        log
    )


def test_a_job_without_uv_installs_from_the_index_that_pip_is_told_to_use(tmp_path):
    """Stand-ins: the job's uv is too old, and the one that the action installs prints what it is given."""
    home = subprocess.check_output("pwd | cksum | cut -d' ' -f1", shell=True, cwd=ROOT / "action", text=True)
    stand_ins = {
        "uv": "true",
        f"ragcheck/install-{home.strip()}/uv/bin/uv": 'echo "$UV_DEFAULT_INDEX $UV_FIND_LINKS $*"',
        f"ragcheck/install-{home.strip()}/venv/bin/python": f"echo {tmp_path}",
    }
    for name, script in stand_ins.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    job = {"PATH": f"{tmp_path}:{os.defpath}", "RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": os.devnull}
    mirror = {"PIP_INDEX_URL": "file:///mirror", "PIP_FIND_LINKS": "/one /two", "PIP_NO_INDEX": "1"}
    given = subprocess.check_output([ROOT / "action/install.sh"], env=job | mirror, text=True)
    assert given.startswith("file:///mirror /one,/two pip install")
    assert "--no-index" in given
