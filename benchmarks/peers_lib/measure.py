"""Runs one tool in each of the benchmark's situations."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tests.support.invented_cases import invented_cases

ROOT = Path(__file__).parents[2]
NO_TELEMETRY = {
    "RAGAS_DO_NOT_TRACK": "true",
    "DEEPEVAL_TELEMETRY_OPT_OUT": "1",
    "PROMPTFOO_DISABLE_TELEMETRY": "1",
    "PROMPTFOO_DISABLE_UPDATE": "1",
    "PROMPTFOO_DISABLE_SHARING": "1",
    "PROMPTFOO_DISABLE_REMOTE_GENERATION": "1",
}
# A child's peak memory starts from its parent's, so a small process of its own does the measuring.
STOPWATCH = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print(f"\\n{time.perf_counter() - start} {usage.ru_maxrss / 1024} {os.waitstatus_to_exitcode(status)}")
"""


@dataclass
class Measurement:
    seconds: float
    megabytes: float
    requests: int
    input_tokens: int
    output_tokens: int
    in_flight: int
    scores: list = field(default_factory=list)

    @property
    def tokens(self):
        return self.input_tokens + self.output_tokens


class Bench:
    """Each public method is one of `tables.RUNS`."""

    def __init__(self, tool, judge, work, count, in_flight):
        self._tool, self._judge, self._work, self._in_flight = tool, judge, work, in_flight
        self._cases = invented_cases(count)

    def defaults(self):
        return self._evaluate("defaults", self._cases, None)

    def cold(self):
        return self._evaluate("cold", self._cases, self._in_flight)

    def cached(self):
        return self._best_of_three(
            lambda: self._evaluate(self._filled, self._cases, self._in_flight, cache=True)
        )

    def changed(self):
        return self._evaluate(
            self._filled, invented_cases(len(self._cases), seed=1), self._in_flight, cache=True
        )

    def start(self):
        return self._without_judge(self._tool.start)

    def validate(self):
        return self._without_judge(self._tool.validate)

    def checks(self):
        return self._without_judge(self._tool.checks)

    @cached_property
    def _filled(self):
        self._evaluate("cache", self._cases, self._in_flight, cache=True, instant=True)
        return "cache"

    def _evaluate(self, name, cases, in_flight, *, cache=False, instant=False):
        folder = self._folder(name, cases)
        self._judge.reset(in_flight=in_flight, instant=instant)
        measurement = self._time(self._tool.evaluate(folder, in_flight, cache), folder)
        measurement.scores = self._tool.scores(folder)
        # A tool that skipped work would look fast.
        if self._judge.unknown or [len(scores) for scores in measurement.scores] != [4] * len(cases):
            sys.exit(f"{folder} lacks scores. The first unknown prompt: {self._judge.unknown[:1]}")
        return measurement

    def _without_judge(self, command_for):
        folder = self._folder("no-judge", self._cases)
        self._judge.reset()
        return self._best_of_three(lambda: self._time(command_for(folder), folder))

    def _best_of_three(self, measure):
        return min((measure() for _ in range(3)), key=lambda measurement: measurement.seconds)

    def _folder(self, name, cases):
        folder = self._work / name
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "cases.json").write_text(json.dumps(cases))
        return folder

    def _time(self, command, folder):
        env = NO_TELEMETRY | {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "PYTHONPATH": str(ROOT),
            "CI": "true",
        }
        env |= {"OPENAI_BASE_URL": self._judge.url, "OPENAI_API_KEY": "none"}
        done = subprocess.run(
            [sys.executable, "-S", "-c", STOPWATCH, *map(str, command)],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            check=True,
        )
        seconds, megabytes, status = done.stdout.splitlines()[-1].split()
        if int(status) not in self._tool.verdicts:
            sys.exit(f"{command} ended with {status}:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
        requests = self._judge.requests
        return Measurement(
            float(seconds),
            float(megabytes),
            len(requests),
            sum(request.input_tokens for request in requests),
            sum(request.output_tokens for request in requests),
            self._judge.most_in_flight,
        )
