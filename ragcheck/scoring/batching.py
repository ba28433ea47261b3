"""Gathers tasks that arrive one by one into the batches that a judge wants."""

import asyncio
from collections import deque

from ragcheck.records.judge import Assessment, Judge, Task


class Batcher:
    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        self._slots = asyncio.Semaphore(judge.parallel_batches)
        self._waiting: deque[tuple[Task, asyncio.Future[Assessment]]] = deque()

    async def assess(self, task: Task) -> Assessment:
        mine: asyncio.Future[Assessment] = asyncio.get_running_loop().create_future()
        self._waiting.append((task, mine))
        await asyncio.sleep(0)  # tasks that are ready now join the batch
        async with self._slots:
            # Slots are granted in order, so a task that no batch has taken is at the front.
            if self._waiting and self._waiting[0][1] is mine:
                await self._assess_next_batch()
        return await mine

    async def _assess_next_batch(self) -> None:
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), self._judge.batch_size))]
        try:
            assessments = await self._judge.assess([task for task, _ in batch])
            for (_, future), assessment in zip(batch, assessments, strict=True):
                if not future.done():
                    future.set_result(assessment)
        except BaseException:
            # The run is over: nothing that waits may start another request.
            for _, future in (*batch, *self._waiting):
                future.cancel()
            self._waiting.clear()
            raise
