"""Repairs the flagged answers of a run, and writes the diff."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import aclosing
from pathlib import Path

from ragcheck.errors import RagcheckError
from ragcheck.files.write import refuse_foreign_file, write_atomically
from ragcheck.records.result import CaseResult
from ragcheck.report.folder import read_cases
from ragcheck.report.plain import clip
from ragcheck.review.repair import Repair, Repairer, Status
from ragcheck.scoring.together import together
from ragcheck.secrets import redact
from ragcheck.text.sentences import split_sentences

DIFF_NAME = "repair.diff"
_SIGNATURE = "# ragcheck repair"
_OUTCOMES: dict[Status, str] = {
    "clean": "nothing flagged",
    "repaired": "repaired",
    "emptied": "not repaired: no supported claim is left",
    "flagged": "not repaired: the judge still objects",
    "error": "not repaired",
}

log = logging.getLogger(__name__)


async def repair_run(config_path: Path, out: Path, only: Sequence[str]) -> dict[str, Repair]:
    """By case id."""
    cases = _flagged_cases(read_cases(out), only)
    refuse_foreign_file(out / DIFF_NAME, _SIGNATURE)
    async with aclosing(Repairer(config_path)) as repairer:
        if cases and not repairer.can_rewrite:
            log.info("There is no `judge.model` to rewrite with, so flagged sentences are deleted.")
        done = await together(
            repairer.repair(c.question, c.judged_text, c.contexts, c.flagged) for c in cases
        )
    repairs = {case.id: one for case, one in zip(cases, done, strict=True)}
    write_atomically(out / DIFF_NAME, redact("\n".join(_diff(cases, repairs))) + "\n")
    return repairs


def outcome(repair: Repair) -> str:
    deleted = sum(not change.after for change in repair.changes)
    counts = f" ({len(repair.changes) - deleted} rewritten, {deleted} deleted)" if repair.changes else ""
    return _OUTCOMES[repair.status] + (f": {clip(repair.error, 400)}" if repair.error else counts)


def _flagged_cases(cases: Sequence[CaseResult], only: Sequence[str]) -> list[CaseResult]:
    if unknown := set(only) - {case.id for case in cases}:
        raise RagcheckError(f"--only {min(unknown)}: the last run has no such case.")
    return [case for case in cases if case.flagged and (not only or case.id in only)]


def _diff(cases: Sequence[CaseResult], repairs: Mapping[str, Repair]) -> Iterator[str]:
    yield f"{_SIGNATURE}: suggestions for a person to read, one sentence a line."
    for case in cases:
        repair, name = repairs[case.id], clip(case.id, 200)
        yield from ("", f"--- {name}", f"+++ {name}: {outcome(repair)}", f"@@ {clip(case.question, 200)} @@")
        after = {(change.start, change.end): change.after for change in repair.changes}
        for start, end in sorted({*split_sentences(repair.original), *after}):
            mark = "-" if (start, end) in after else " "
            yield from (mark + line for line in repair.original[start:end].splitlines())
            yield from ("+" + line for line in after.get((start, end), "").splitlines())
