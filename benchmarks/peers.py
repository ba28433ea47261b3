"""ragcheck beside ragas, DeepEval and promptfoo: the same cases, four metrics and fake judge.

    python -m benchmarks.peers FOLDER [--tools ragcheck-audit promptfoo] [--runs cold cached] [--cases 100]

Run it from the repository's root, on Linux, with uv, npm and Node 22 or later on PATH. The peers are
installed under FOLDER; then everything runs in a network namespace that has only loopback.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.peers_lib.judge import TimedJudge
from benchmarks.peers_lib.measure import Bench
from benchmarks.peers_lib.tables import RUNS, print_tables
from benchmarks.peers_lib.tools import TOOLS

INSIDE = "RAGCHECK_BENCHMARK_ISOLATED"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path, nargs="?", default=Path.home() / ".cache/ragcheck-peers")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--runs", nargs="+", choices=RUNS, default=list(RUNS))
    parser.add_argument("--cases", type=int, default=100)
    parser.add_argument("--in-flight", type=int, default=64)
    options = parser.parse_args()
    tools = {name: TOOLS[name](options.folder.resolve()) for name in options.tools}

    if INSIDE not in os.environ:
        for tool in tools.values():
            tool.install()
        unshare = ["unshare", "-n", *(["--map-root-user"] if os.geteuid() else [])]
        again = ["sh", "-c", 'ip link set lo up && exec "$@"', "-", sys.executable, *sys.orig_argv[1:]]
        sys.exit(subprocess.call([*unshare, *again], env=os.environ | {INSIDE: "1"}))

    results = {}
    with TimedJudge() as judge, tempfile.TemporaryDirectory() as work:
        for name, tool in tools.items():
            bench = Bench(tool, judge, Path(work) / name, options.cases, options.in_flight)
            for run in (run for run in RUNS if run in options.runs and run in tool.runs):
                results[run, name] = getattr(bench, run)()
                print(f"{name}, {run}: {results[run, name].seconds:.2f} s", file=sys.stderr)
    print_tables(results, options.cases, options.in_flight)


if __name__ == "__main__":
    main()
