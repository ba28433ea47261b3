"""Splits a run over machines. A shard holds trials and gives no verdict."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from ragcheck.errors import RagcheckError
from ragcheck.files.git import ask_git
from ragcheck.files.read import read_text
from ragcheck.files.write import make_ignored_folder, refuse_foreign_file, write_atomically
from ragcheck.records.base import Record, digest
from ragcheck.records.case import Case
from ragcheck.records.result import Result
from ragcheck.records.trial import Trial
from ragcheck.report.folder import clear_reports
from ragcheck.report.privacy import trial_without_passages
from ragcheck.run.evaluation import Request, Run, look_again
from ragcheck.run.suite import Suite


class Shard(Record):
    format: Literal["ragcheck-shard/1"] = "ragcheck-shard/1"
    number: int
    total: int
    made_from: dict[str, str | None]
    """What must be the same in every shard and in the merge."""
    base: str | None
    passages_hidden: bool
    trials: tuple[Trial, ...]


async def run_shard(request: Request, which: str, out: Path) -> tuple[Path, Shard]:
    match = re.fullmatch(r"(\d+)/(\d+)", which.strip())
    number, total = map(int, match.groups()) if match else (0, 0)
    if not 1 <= number <= total:
        raise RagcheckError(f"--shard takes I/N with I from 1 to N, such as 2/4, not `{which}`.")
    if request.only:
        raise RagcheckError("--shard and --only cannot be used together: `merge` needs every case.")
    path = out / f"shard-{number}-of-{total}.json"
    refuse_foreign_file(path, '"ragcheck-shard/')
    path.unlink(missing_ok=True)
    clear_reports(out)

    run = Run.of(request)
    async with run.collector() as collector:
        share = _share(run.cases, number, total)
        trials = await collector.collect("Scoring", share, [0], fresh=request.no_cache)
    shard = Shard(
        number=number,
        total=total,
        made_from=_made_from(run.suite),
        base=run.terms.base,
        passages_hidden=request.hide_passages,
        trials=tuple(map(trial_without_passages, trials) if request.hide_passages else trials),
    )
    make_ignored_folder(out)
    write_atomically(path, shard.model_dump_json())
    return path, shard


async def merge(request: Request, folders: Sequence[Path]) -> Result:
    run = Run.of(request)
    shards = _whole_set(folders, run.suite, run.terms.base)
    trials = [trial for shard in shards for trial in shard.trials]
    if doubted := run.to_confirm(trials):
        async with run.collector() as collector:
            trials += await look_again(collector, doubted)
    hidden = request.hide_passages or any(shard.passages_hidden for shard in shards)
    return replace(run, request=replace(request, hide_passages=hidden)).conclude(trials)


def _share(cases: Sequence[Case], number: int, total: int) -> list[Case]:
    return sorted(cases, key=lambda case: case.id)[number - 1 :: total]


def _made_from(suite: Suite) -> dict[str, str | None]:
    cases = sorted(suite.cases, key=lambda case: case.id)
    return {
        "commit": ask_git(suite.folder, "rev-parse", "HEAD"),
        "judge": suite.judge.fingerprint,
        "config": digest(suite.config),
        "dataset": digest([case.model_copy(update={"origin": None}) for case in cases]),
    }


def _whole_set(folders: Sequence[Path], suite: Suite, base: str | None) -> list[Shard]:
    paths = [p for f in folders for p in ([f] if f.is_file() else sorted(f.rglob("shard-*-of-*.json")))]
    if not paths:
        raise RagcheckError(
            f"No shard in {', '.join(map(str, folders))}. `ragcheck run --shard I/N` writes them."
        )
    shards = [_read(path) for path in paths]
    total, ours = shards[0].total, _made_from(suite)
    for path, shard in zip(paths, shards, strict=True):
        differs = [name for name, value in ours.items() if shard.made_from.get(name) != value]
        differs += ["number of shards"] if shard.total != total else []
        # A shard made without a base may have reused the change's own baseline, but that is checked too.
        differs += ["base"] if shard.base not in (base, None) else []
        if differs:
            raise RagcheckError(f"{path} is a shard of another run: its {' and '.join(differs)} differs.")
        if [trial.case_id for trial in shard.trials] != [
            c.id for c in _share(suite.cases, shard.number, total)
        ]:
            raise RagcheckError(f"{path} does not hold the cases of shard {shard.number}/{total}.")
    seen = Counter(shard.number for shard in shards)
    if doubled := [str(path) for path, shard in zip(paths, shards, strict=True) if seen[shard.number] > 1]:
        raise RagcheckError(f"A shard is there twice: {', '.join(doubled)}.")
    if missing := [f"{number}/{total}" for number in range(1, total + 1) if number not in seen]:
        raise RagcheckError(f"Missing shard {', '.join(missing)}: its job failed or did not run.")
    return shards


def _read(path: Path) -> Shard:
    try:
        return Shard.model_validate_json(read_text(path))
    except ValidationError as error:
        raise RagcheckError(f"{path} is not a whole shard: {error.errors()[0]['msg']}.") from error
