"""Measures the rules that need no model, on answers that people labelled, and times them.

    python benchmarks/text_rules.py DATA

DATA/faithfulness/*.jsonl hold `question`, `contexts`, `answer`, `faithful` and `unsupported_spans`.
"""

import json
import sys
import time
from collections import Counter
from pathlib import Path

from tabulate import tabulate

from ragcheck.checks.grounding import Sources
from ragcheck.checks.run import run_checks
from ragcheck.records.case import Case
from ragcheck.records.checks import Checks
from ragcheck.records.output import Output, Passage
from ragcheck.text.claims import read_answer
from ragcheck.text.sentences import split_sentences

MEGABYTE = 1_000_000


def measure(rows: list[dict]) -> dict[str, str]:
    count: Counter[str] = Counter()
    for row in rows:
        answer, kind = row["answer"], "faithful" if row["faithful"] else "unfaithful"
        reading = read_answer(answer)
        sources = Sources(row["question"], [Passage(text=text) for text in row["contexts"]])
        count[kind] += 1
        count[f"{kind} flagged"] += any(sources.fault(claim.of(answer)) for claim in reading.claims)
        count["refusals"] += reading.opens_with_refusal
        for span in row["unsupported_spans"] or ():
            count["spans"] += 1
            count["lost"] += not any(c.start < span["end"] and span["start"] < c.end for c in reading.claims)
    return {
        "faithful answers flagged": f"{count['faithful flagged']} of {count['faithful']}",
        "unfaithful answers flagged": f"{count['unfaithful flagged']} of {count['unfaithful']}",
        "unsupported spans in no claim": f"{count['lost']} of {count['spans']}",
        "read as refusals": str(count["refusals"]),
    }


def cpu_seconds(work) -> str:
    start = time.process_time()
    work()
    return f"{time.process_time() - start:.2f}"


def timings(rows: list[dict]) -> list[tuple[str, str]]:
    text = "\n\n".join(row["answer"] for row in rows)
    text = (text * (MEGABYTE // len(text) + 1))[:MEGABYTE]
    checks = Checks(contains=("the",), length=(1, 2000), citations=True, numbers=True, scripts=True)
    case = Case(id="a", question="What?")
    outputs = [Output(answer=r["answer"], contexts=[Passage(text=t) for t in r["contexts"]]) for r in rows]
    thousand = (outputs * 1000)[:1000]
    return [
        ("split 1 MB into sentences", cpu_seconds(lambda: split_sentences(text))),
        ("find the claims in 1 MB", cpu_seconds(lambda: read_answer(text))),
        (
            "five checks on 1,000 answers",
            cpu_seconds(lambda: [run_checks(case, o, o.answer, checks) for o in thousand]),
        ),
    ]


def main(data: Path) -> None:
    sets = {
        file.stem: [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
        for file in sorted((data / "faithfulness").glob("*.jsonl"))
    }
    print(
        tabulate([{"set": name} | measure(rows) for name, rows in sets.items()], headers="keys"), end="\n\n"
    )
    print(tabulate(timings(sets["ragtruth_qa_train"]), headers=["", "CPU seconds"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
