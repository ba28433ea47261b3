"""The `local` engine as a `Judge`: one task on each core, off the event loop."""

import asyncio
import gc
import math
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING

from ragcheck.errors import RagcheckError
from ragcheck.judges.local.identity import IDENTITY
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.score import Usage

if TYPE_CHECKING:
    from ragcheck.judges.local.evidence import Reader
    from ragcheck.judges.local.models import Models

MOST_THREADS = 16
CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


class LocalJudge:
    identity = IDENTITY
    repeatable = True

    def __init__(self, models_dir: Path | None) -> None:
        if models_dir and not models_dir.is_dir():
            raise RagcheckError(f"`judge.models_dir` names {models_dir}, which is not a folder.")
        threads = min(usable_cores(), MOST_THREADS)
        self.parallel_tasks = 2 * threads  # so that a thread never waits for its next task
        self._pool = ThreadPoolExecutor(threads, "local-judge")
        self._models_dir = models_dir
        self._models: Models | None = None
        self._reader: Reader | None = None
        self._starting = threading.Lock()

    async def assess(self, tasks: Sequence[Task]) -> Sequence[Assessment]:
        from ragcheck.judges.local.models import Models

        self._models = self._models or Models(self._models_dir)
        loop = asyncio.get_running_loop()
        return await asyncio.gather(
            *(loop.run_in_executor(self._pool, self._assess, self._models, task) for task in tasks)
        )

    async def estimate(self, tasks: Sequence[Task]) -> Usage:
        return Usage()

    async def aclose(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        if self._models:
            self._models.stop()
            # Cycles hold the models, and a caller that judges again would load another gigabyte beside them.
            self._models = self._reader = None
            gc.collect()

    def _assess(self, models: "Models", task: Task) -> Assessment:
        from ragcheck.judges.local.checkpoints import EMBEDDER
        from ragcheck.judges.local.evidence import Reader
        from ragcheck.judges.local.metrics import Assessor

        with self._starting:
            self._reader = self._reader or Reader(models[EMBEDDER])
        return Assessor(models, self._reader, task).assessment()


def usable_cores() -> int:
    """A container may see every core of its host and be allowed only a few."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    quota, period = CPU_QUOTA.read_text().split() if CPU_QUOTA.is_file() else ("max", "")
    return cores if quota == "max" else min(cores, math.ceil(int(quota) / int(period)))
