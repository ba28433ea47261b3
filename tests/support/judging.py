"""Drives the LLM engines in this process, against a fake judge."""

import asyncio
import os

import pytest

from ragcheck.config.judge import JudgeConfig
from ragcheck.judges.build import build_judge
from ragcheck.llm import sender
from ragcheck.records.judge import Task
from ragcheck.records.output import Passage
from ragcheck.records.score import Score
from ragcheck.text.claims import find_claims
from tests.support.fake_judge import FakeJudge
from tests.support.project import OUTSIDE

FIVE = ("faithfulness", "answer_relevancy", "context_precision", "context_recall", "answer_correctness")


@pytest.fixture
def server(monkeypatch):
    """A fake judge, with the client's own waits cut short."""
    for name in [name for name in os.environ if name.startswith(OUTSIDE)]:
        monkeypatch.delenv(name)
    monkeypatch.setattr(sender, "FIRST_WAIT", 0.00001)
    with FakeJudge() as judge:
        yield judge


@pytest.fixture
def assess(server, tmp_path):
    def run(*tasks, ask="assess", **settings):
        async def work():
            judge = build_judge(JudgeConfig(**server.settings(**settings)), tmp_path)
            try:
                return await getattr(judge, ask)(tasks)
            finally:
                await judge.aclose()

        return asyncio.run(work())

    return run


def task(answer="Returns take 30 days. Pigs fly to Mars.", **changes):
    fields = {
        "question": "How long do returns take?",
        "answer": answer,
        "claims": find_claims(answer),
        "contexts": ["We sell hats.", "Welcome to the shop. Returns take 30 days."],
        "reference": "Returns take 30 days.",
        "metrics": FIVE,
    } | changes
    return Task(**fields | {"contexts": tuple(Passage(text=text) for text in fields["contexts"])})


def values(assessment):
    """Each metric's score, or the reason that it has none."""
    return {name: o.value if isinstance(o, Score) else o.reason for name, o in assessment.outcomes.items()}
