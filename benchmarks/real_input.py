"""Gates a retrieval pipeline on real questions: a baseline, an unchanged run, and a worse retriever.

    python benchmarks/real_input.py DATA [--cases N] [--corpus covidqa]

DATA/golden/NAME/ holds cases.jsonl and corpus.jsonl. The pipeline is the example's, on that corpus.
The worse retriever indexes only the start of each passage, as an embedder with too short a window would.
Thresholds are off, so that only the comparison with the baseline can block.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import textwrap
import time
from dataclasses import replace
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from examples.support_desk.app import PASSAGES, REFUSAL, extract  # noqa: E402
from examples.support_desk.search import Index, Section  # noqa: E402
from ragcheck.records.metrics import METRICS  # noqa: E402
from ragcheck.text.sentences import split_sentences  # noqa: E402

PASSAGE_CHARS = 700
SHORT_WINDOW = 80


def read_passages(corpus: Path) -> list[Section]:
    sections = []
    for line in corpus.read_text(encoding="utf-8").splitlines():
        document = json.loads(line)
        text, passage = document["text"], ""
        for span in split_sentences(text):
            if len(passage) > PASSAGE_CHARS:
                sections.append(Section(document["id"], document["title"], passage))
                passage = ""
            passage = " ".join([*passage.split(), *span.of(text).split()])
        sections.append(Section(document["id"], document["title"], passage))
    return sections


@cache
def load() -> tuple[Index, Index, dict[Section, Section]]:
    """The index of whole passages, the one that is searched, and the passage behind each of its entries."""
    passages = read_passages(Path(os.environ["CORPUS"]))
    if "WORSE" not in os.environ:
        return (index := Index(passages)), index, {passage: passage for passage in passages}
    whole = {replace(p, title="", text=textwrap.shorten(p.text, SHORT_WINDOW)): p for p in passages}
    return Index(passages), Index(list(whole)), whole


def answer(question: str) -> dict[str, object]:
    index, searched, whole = load()
    found = [whole[entry] for entry in searched.search(question, PASSAGES)]
    return {
        "answer": extract(question, found, index) if found else REFUSAL,
        "contexts": [{"text": section.text, "source": section.source} for section in found],
    }


def gate(golden: Path, cases: int | None) -> bool:
    """Prints the three runs, and says whether each ended as it should."""
    lines = (golden / "cases.jsonl").read_text(encoding="utf-8").splitlines(keepends=True)
    config = {
        "dataset": "cases.jsonl",
        "pipeline": {
            "python": f"{Path(__file__).resolve()}:answer",
            "interpreter": sys.executable,
            "concurrency": 1,
        },
        "thresholds": {name: None for name, metric in METRICS.items() if metric.threshold},
    }
    steps = [
        ("baseline", "baseline", {}, 0),
        ("unchanged", "run", {}, 0),
        ("worse retriever", "run", {"WORSE": "1"}, 1),
    ]
    ended_well = True
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "cases.jsonl").write_text("".join(lines[:cases]), encoding="utf-8")
        Path(folder, "ragcheck.yaml").write_text(json.dumps(config), encoding="utf-8")
        for title, command, variables, expected in steps:
            print(f"\n## {golden.name}: {title}\n", flush=True)
            environment = os.environ | {"CORPUS": str(golden / "corpus.jsonl")} | variables
            start = time.perf_counter()
            code = subprocess.run(
                [sys.executable, "-m", "ragcheck", command], cwd=folder, env=environment
            ).returncode
            print(f"exit {code} (expected {expected}) in {time.perf_counter() - start:.1f} s", flush=True)
            ended_well &= code == expected
    return ended_well


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("data", type=Path)
    parser.add_argument("--cases", type=int, help="only the first N")
    parser.add_argument("--corpus", nargs="+", default=["covidqa", "clapnq"])
    options = parser.parse_args()
    outcomes = [gate(options.data.resolve() / "golden" / name, options.cases) for name in options.corpus]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
