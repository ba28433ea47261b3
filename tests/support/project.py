"""A user's project in a temporary folder, driven through the real CLI."""

import io
import json
import os
import subprocess
import sys
import textwrap
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml

from ragcheck.cli.main import dispatch

# Nothing in the developer's or CI's environment may point a test at a real service.
OUTSIDE = ("GITHUB_", "GH_", "OPENAI_", "AZURE_", "ANTHROPIC_", "RUNNER_", "GIT_DIR", "GIT_INDEX")


def clean_environment():
    return {name: value for name, value in os.environ.items() if not name.startswith(OUTSIDE)}


class Project:
    def __init__(self, folder: Path):
        self.folder = folder
        self.env = clean_environment() | {"PYTHONDONTWRITEBYTECODE": "1"}
        self.in_process = False
        """Saves importing a judge's libraries for each command. Logged notes are not in the output."""

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def cases(self, cases, name="cases.jsonl"):
        return self.write(name, "".join(json.dumps(case) + "\n" for case in cases))

    def config(self, name="ragcheck.yaml", **settings):
        return self.write(name, yaml.safe_dump({"dataset": "cases.jsonl"} | settings))

    def ragcheck(self, *arguments, expect=None, env=None):
        run = self._call if self.in_process else self._spawn
        done = run([*map(str, arguments)], self.env | (env or {}))
        done.output = done.stdout + done.stderr
        assert "Traceback (most recent" not in done.output, done.output
        assert "a bug in ragcheck" not in done.output, done.output
        assert expect is None or done.returncode == expect, done.output
        return done

    def _spawn(self, arguments, env):
        return subprocess.run(
            [sys.executable, "-m", "ragcheck", *arguments],
            cwd=self.folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=540,
        )

    def _call(self, arguments, env):
        with (
            chdir(self.folder),
            patch.dict(os.environ, env, clear=True),
            patch("sys.stdin", io.StringIO()),
            redirect_stdout(io.StringIO()) as out,
            redirect_stderr(io.StringIO()) as err,
            pytest.raises(SystemExit) as end,
        ):
            dispatch(arguments)
        return subprocess.CompletedProcess(arguments, end.value.code, out.getvalue(), err.getvalue())

    def result(self, out="ragcheck-report"):
        return json.loads(self.read(f"{out}/result.json"))

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *identity, *arguments]
        return subprocess.check_output(command, cwd=self.folder, env=self.env, text=True).strip()

    def commit(self, message="change"):
        if not (self.folder / ".git").exists():
            self.git("init", "-q", "-b", "main")
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")
