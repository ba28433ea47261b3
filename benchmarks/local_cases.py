"""Reads the measuring data, splits it by source document, and runs the local engine on it."""

import asyncio
import hashlib
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ragcheck.judges.local.judge import LocalJudge
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.output import Passage
from ragcheck.text.claims import find_claims

Row = dict[str, Any]

LANGUAGES = ("en", "de", "es", "ru", "zh", "ar")


def read_rows(data: Path, name: str) -> list[Row]:
    with (data / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def task(
    metrics: Sequence[str],
    question: str,
    answer: str = "",
    contexts: Iterable[str] = (),
    reference: str | None = None,
) -> Task:
    return Task(
        question=question,
        answer=answer,
        claims=find_claims(answer),
        contexts=tuple(Passage(text=text) for text in contexts),
        reference=reference,
        metrics=tuple(metrics),
    )


def assess(tasks: Sequence[Task]) -> Sequence[Assessment]:
    async def run() -> Sequence[Assessment]:
        judge = LocalJudge(None)
        try:
            return await judge.assess(tasks)
        finally:
            await judge.aclose()

    return asyncio.run(run())


def rows_of(data: Path, name: str, *parts: str) -> list[Row]:
    """The rows of some parts: `train` fits adapters, `tune` fits heads, and `test` is only measured."""
    rows = read_rows(data, name)
    if "xquad" in name:  # translations follow the English row
        english = read_rows(data, "relevance/xquad_en")
        part = {
            row["id"][-24:]: part_of(document)
            for row, document in zip(english, _documents(english), strict=True)
        }
        return [row for row in rows if part[row["id"][-24:]] in parts]
    return [row for row, document in zip(rows, _documents(rows), strict=True) if part_of(document) in parts]


def part_of(document: str) -> str:
    return ("train", "tune", "test")[hashlib.sha256(document.encode()).digest()[0] % 3]


def _documents(rows: Sequence[Row]) -> list[str]:
    """Names each row's document. Rows that share a passage have the same one."""
    merged_into: dict[str, str] = {}

    def document(passage: str) -> str:
        while (merged := merged_into.setdefault(passage, passage)) != passage:
            passage = merged
        return passage

    for row in rows:
        first, *others = sorted(document(passage) for passage in _own_passages(row))
        merged_into.update(dict.fromkeys(others, first))
    return [document(_own_passages(row)[0]) for row in rows]


def passages_of(row: Row, *, relevant: bool) -> list[str]:
    return [passage["text"] for passage in row["passages"] if passage["relevant"] == relevant]


def _own_passages(row: Row) -> list[str]:
    if row["source"] == "clapnq":  # its other passages are drawn from all articles
        return passages_of(row, relevant=True)
    return row.get("contexts") or [passage["text"] for passage in row["passages"]]
