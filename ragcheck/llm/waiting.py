"""Waits for requests made side by side."""

import asyncio
from collections.abc import Awaitable, Iterable
from typing import TypeVar

from ragcheck.llm.faults import NoReply

T = TypeVar("T")


async def settled(work: Awaitable[T]) -> T | NoReply:
    try:
        return await work
    except NoReply as failure:
        return failure


async def all_replies(works: Iterable[Awaitable[T]]) -> list[T]:
    """Raises `NoReply` only once all have ended, so that what they spend is counted and cached."""
    values = []
    for result in await asyncio.gather(*map(settled, works)):
        if isinstance(result, NoReply):
            raise result
        values.append(result)
    return values
