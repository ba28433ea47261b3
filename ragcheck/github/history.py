"""The history: a JSON Lines file with one record a run."""

import os
from datetime import UTC, datetime
from pathlib import Path

from pydantic import ValidationError

from ragcheck.errors import RagcheckError
from ragcheck.files.write import refuse_foreign_file
from ragcheck.records.history import HISTORY_FORMAT, HistoryRecord, Point
from ragcheck.records.result import Result
from ragcheck.report.wording import summaries


def record_line(result: Result) -> str:
    record = HistoryRecord(
        config=result.run.config,
        started=datetime.fromisoformat(result.run.started) if result.run.started else datetime.now(UTC),
        commit=result.run.commit,
        verdict=result.verdict,
        pass_rate=result.pass_rate,
        judge=result.judge,
        metrics={
            name: Point(
                mean=summary.mean, threshold=summary.threshold, scale=summary.scale, errors=summary.errors
            )
            for name, summary in summaries(result).items()
            if summary.mean is not None
        },
        baseline_reason=result.comparison.reason if result.comparison else None,
    )
    return record.model_dump_json() + "\n"


def append_record(path: Path, result: Result) -> None:
    """One write in append mode, so that runs at the same moment lose nothing."""
    if path.exists() and path.stat().st_size:
        refuse_foreign_file(path, HISTORY_FORMAT)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a+b", buffering=0) as file:
        # An editor may have dropped the last newline.
        file.seek(max(file.seek(0, os.SEEK_END) - 1, 0))
        file.write((b"" if file.read(1) in b"\n" else b"\n") + record_line(result).encode())


def parse_history(text: str, name: str) -> list[HistoryRecord]:
    """Oldest first."""
    records = []
    for number, line in enumerate(text.split("\n"), 1):
        try:
            records += [HistoryRecord.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            cause = ": ".join([*map(str, fault["loc"]), fault["msg"]])
            raise RagcheckError(
                f"{name}:{number}: not a history record that this release can read ({cause}). "
                "Remove the line, or update ragcheck if a later release wrote it."
            ) from error
    return sorted(records, key=lambda record: record.started)
