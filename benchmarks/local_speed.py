"""The local engine's speed, memory and loss from 8-bit weights.

python -m benchmarks.local_speed DATA speed PYTHON_WITH_TRANSFORMERS
python -m benchmarks.local_speed DATA memory
python -m benchmarks.local_speed DATA quantised
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from unittest import mock

from benchmarks.local_cases import LANGUAGES, Row, assess, read_rows, rows_of, task
from ragcheck.judges.local import graph
from ragcheck.judges.local.checkpoints import ENGLISH
from ragcheck.judges.local.store import download
from ragcheck.records.judge import Task
from ragcheck.records.metrics import DEFAULT_METRICS

PEER_CASES = 10
"""The peer is too slow to wait for on all."""


def case(row: Row) -> Task:
    passages = [passage["text"] for passage in row["passages"]]
    return task(DEFAULT_METRICS, row["question"], row["answer_on_topic"], passages, row["reference"])


def timed(tasks: Sequence[Task]) -> tuple[float, float]:
    """Seconds and CPU seconds, with the loading of the models."""
    started = time.perf_counter(), time.process_time()
    assess(tasks)
    return time.perf_counter() - started[0], time.process_time() - started[1]


def speed(data: Path, python: str) -> None:
    tasks = [case(row) for row in read_rows(data, "relevance/clapnq")[:100]]
    assess(tasks[:1])  # builds the models
    sample = tasks[:: len(tasks) // PEER_CASES]
    pairs = [
        ([p.text for p in each.contexts], [claim.of(each.answer) for claim in each.claims]) for each in sample
    ]
    command = [python, Path(__file__).with_name("local_peer.py")]
    printed = subprocess.check_output(command, input=json.dumps([str(download(ENGLISH)), pairs]), text=True)
    scale = sum(len(each.claims) for each in tasks) / sum(len(each.claims) for each in sample)
    timings = {
        "transformers fp32, faithfulness (scaled up)": [scale * float(figure) for figure in printed.split()],
        "local, faithfulness": timed([replace(each, metrics=("faithfulness",)) for each in tasks]),
        "local, four metrics": timed(tasks),
    }
    for name, (seconds, cpu_seconds) in timings.items():
        print(f"100 cases of 5 passages, {name}: {seconds:.1f} s, {cpu_seconds:.1f} CPU s")


def memory(data: Path) -> None:
    """With an empty RAGCHECK_MODELS this measures first use."""
    names = ("clapnq", *(f"xquad_{language}" for language in LANGUAGES))
    rows = [row for name in names for row in read_rows(data, f"relevance/{name}")][:1000]
    seconds, cpu_seconds = timed([case(row) for row in rows])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024**2
    print(
        f"{len(rows)} cases in mixed languages: {seconds:.0f} s, {cpu_seconds:.0f} CPU s, peak {peak:.2f} GB"
    )


def quantised(data: Path) -> None:
    def in_fp32(self: graph._Graph, states: str, name: str) -> str:
        product = self.op("MatMul", states, self.weights(f"{name}.weight").T)
        return self.op("Add", product, self.weights(f"{name}.bias"))

    rows = read_rows(data, "planted") + rows_of(data, "faithfulness/ragtruth_qa_train", "test")[:50]
    tasks = [task(["faithfulness"], row["question"], row["answer"], row["contexts"]) for row in rows]
    shipped = assess(tasks)
    with (
        tempfile.TemporaryDirectory() as cache,
        mock.patch.dict(os.environ, RAGCHECK_MODELS=cache),
        mock.patch.object(graph._Graph, "dense", in_fp32),
    ):
        exact = assess(tasks)
    labels = [
        [sentence.label for result in results for sentence in result.sentences]
        for results in (shipped, exact)
    ]
    equal = [ours == theirs for ours, theirs in zip(*labels, strict=True)]
    print(f"labels equal to fp32: {sum(equal)} of {len(equal)}")


if __name__ == "__main__":
    {"speed": speed, "memory": memory, "quantised": quantised}[sys.argv[2]](Path(sys.argv[1]), *sys.argv[3:])
