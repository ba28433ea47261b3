"""Time and peak memory of each command, at 1,000 and 10,000 cases of 5 passages.

    python -m benchmarks.scaling [--sizes 1000 10000] [--engine audit]

The judge is the tests' loopback fake with no delay, so the figures are ragcheck's own work plus the fake's.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tabulate import tabulate

from ragcheck.records.metrics import DEFAULT_METRICS
from tests.review.shop import rewriting
from tests.support.fake_judge import FakeJudge
from tests.support.invented_cases import invented_cases
from tests.support.project import Project

COMMANDS = {
    "validate": ["validate"],
    "run --dry-run": ["run", "--dry-run"],
    "run, nothing cached": ["run"],
    "run, replies cached": ["run"],
    "baseline": ["baseline"],
    "run, scores reused": ["run"],
    "run --base-ref": ["run", "--base-ref", "HEAD"],
    "run --shard 1/2": ["run", "--shard", "1/2", "--out", "shards"],
    "run --shard 2/2": ["run", "--shard", "2/2", "--out", "shards"],
    "merge": ["merge", "shards"],
    "review": ["review"],
    "repair": ["repair"],
    "add": [
        "add",
        "--question",
        "Is this new?",
        "--reference",
        "Yes.",
        "--answer",
        "Yes.",
        "--context",
        "Yes.",
    ],
    "history": ["history"],
}


def measure(project: Project, arguments: list[str]) -> str:
    """GNU time starts the command, since a child of this large process would inherit its peak."""
    with tempfile.NamedTemporaryFile("r") as peak:
        command = ["/usr/bin/time", "-f", "%M", "-o", peak.name, sys.executable, "-m", "ragcheck", *arguments]
        started = time.perf_counter()
        done = subprocess.run(command, cwd=project.folder, env=project.env, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        if done.returncode:
            sys.exit(f"ragcheck {' '.join(arguments)} exited {done.returncode}:\n{done.stderr}{done.stdout}")
        return f"{seconds:.1f} s, {int(peak.read()) // 1024} MB"


def measure_all(size: int, engine: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder, FakeJudge(rewriting("")) as judge:
        project = Project(Path(folder))
        project.env.pop("PYTHONDONTWRITEBYTECODE")
        project.cases(invented_cases(size))
        thresholds = dict.fromkeys(DEFAULT_METRICS)
        project.config(judge=judge.settings(engine=engine), thresholds=thresholds, history="history.jsonl")
        figures = []
        for name, arguments in COMMANDS.items():
            if "--base-ref" in arguments:
                project.commit()
            figures.append(measure(project, arguments))
            judge.requests.clear()
            print(f"{size} cases, {name}: {figures[-1]}", file=sys.stderr)
        return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 10000])
    parser.add_argument("--engine", choices=["audit", "ragas"], default="audit")
    arguments = parser.parse_args()
    columns = [measure_all(size, arguments.engine) for size in arguments.sizes]
    headers = ["command", *(f"{size:,} cases" for size in arguments.sizes)]
    print(tabulate(zip(COMMANDS, *columns, strict=True), headers, tablefmt="github"))


if __name__ == "__main__":
    main()
