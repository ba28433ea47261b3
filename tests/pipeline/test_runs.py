"""Whole runs through the CLI."""

import signal
import subprocess
import sys

import pytest

from tests.pipeline.asking import eventually, is_running

KEY = "sk-planted-0123456789"


def test_faults_cost_only_their_cases_and_logs_go_nowhere(project):
    project.write(
        "app.py",
        """
        import os, sys

        def answer(question):
            if question == "prints":
                print("LOG " * 1_250_000)
                print("LOG " * 1_250_000, file=sys.stderr)
                os.write(1, b'{"id": 1, "LOG ": 1}\\n')
            while question == "spins":
                pass
            if question == "raises":
                raise PermissionError("bad key " + os.environ["SEARCH_API_KEY"])
            return os._exit(0) if question == "exits" else "Yes."
        """,
    )
    project.cases({"id": name, "question": name} for name in ("spins", "prints", "raises", "exits", "fine"))
    project.config(metrics=[], pipeline={"python": "app:answer", "timeout": 2})
    printed = project.ragcheck("run", expect=2, env={"SEARCH_API_KEY": KEY}).output
    cases = {case["id"]: case for case in project.result()["cases"]}
    assert [name for name, case in cases.items() if case["passed"] and case["answer"] == "Yes."] == [
        "prints",
        "fine",
    ]
    assert "timed out" in cases["spins"]["error"]
    assert "app.py:12: PermissionError: bad key [redacted]" in cases["raises"]["error"]
    assert "exited with code 0" in cases["exits"]["error"]
    for text in (printed, *(file.read_text() for file in (project.folder / "ragcheck-report").iterdir())):
        assert "LOG LOG" not in text
        assert KEY not in text


def test_an_import_failure_ends_the_run_with_its_cause(project):
    project.write("app.py", "import no_such_package")
    project.cases([{"question": "Q"}])
    project.config(metrics=[], pipeline={"python": "app:answer"})
    assert project.ragcheck("run", expect=2).output.count("No module named 'no_such_package'") == 1


STUBBORN = """
import os, re, signal, subprocess

def answer(question):
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    child = subprocess.Popen(["sleep", "600"])
    daemon = subprocess.check_output("sleep 600 >&- & echo $!", shell=True, start_new_session=True)
    os.symlink(f"{os.getppid()} {os.getpid()} {child.pid} {int(daemon)}", "pids")
    re.match("(a*)*b", "a" * 99)
"""
PYTHON = {"python": "app:answer"}
COMMAND = {"command": [sys.executable, "-c", "import app; app.answer('')"]}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can follow a daemon")
@pytest.mark.parametrize(
    ("pipeline", "sent"),
    [(PYTHON, signal.SIGINT), (PYTHON, signal.SIGTERM), (PYTHON, signal.SIGKILL), (COMMAND, signal.SIGKILL)],
)
def test_no_process_outlives_ragcheck(project, pipeline, sent):
    project.write("app.py", STUBBORN)
    project.cases([{"question": "Q"}])
    project.config(metrics=[], pipeline=pipeline)
    command = [sys.executable, "-m", "ragcheck", "run"]
    with subprocess.Popen(command, cwd=project.folder, stderr=subprocess.PIPE, env=project.env) as ragcheck:
        eventually((project.folder / "pids").is_symlink)
        pids = str((project.folder / "pids").readlink()).split()
        assert all(map(is_running, pids))
        ragcheck.send_signal(sent)
        assert b"Traceback" not in ragcheck.communicate(timeout=30)[1]
    assert ragcheck.returncode not in (0, 1)
    eventually(lambda: not any(map(is_running, pids)), seconds=10 if sent == signal.SIGKILL else 0)
