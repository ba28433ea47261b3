import asyncio

import pytest

from ragcheck.judges.local.judge import LocalJudge


@pytest.fixture(scope="package")
def assess():
    """One judge for all tests, since loading its models takes seconds."""
    judge = LocalJudge(None)
    yield lambda *tasks: asyncio.run(judge.assess(tasks))
    asyncio.run(judge.aclose())
