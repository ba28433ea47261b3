"""Asks a pipeline in-process."""

import asyncio
import time
from pathlib import Path

from ragcheck.config.pipeline import PipelineConfig
from ragcheck.pipeline.open import open_pipeline
from ragcheck.records.case import Case
from ragcheck.records.output import PipelineFailure


def case(question, **fields):
    return Case(id="case", question=question, **fields)


def ask(folder, cases, **settings):
    """`cases` are cases or bare questions."""

    async def ask_all():
        async with open_pipeline(PipelineConfig(**settings) if settings else None, folder) as pipeline:
            return await asyncio.gather(*(pipeline.ask(c if isinstance(c, Case) else case(c)) for c in cases))

    return asyncio.run(ask_all())


def said(results):
    return [f"FAILED {r.reason}" if isinstance(r, PipelineFailure) else r.answer for r in results]


def passages(output):
    return [(passage.text, passage.source) for passage in output.contexts]


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
