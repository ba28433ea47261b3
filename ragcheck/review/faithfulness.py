"""Asks a judge about faithfulness alone, exactly as a run would."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ragcheck.config.judge import JudgeConfig
from ragcheck.config.load import load_config
from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.config.project import Config, RefusalConfig
from ragcheck.judges.build import build_judge
from ragcheck.records.base import digest
from ragcheck.records.case import Case
from ragcheck.records.output import Output, Passage
from ragcheck.records.score import NotApplicable, Sentence, Usage
from ragcheck.scoring.scorer import Scorer

_ANY_QUESTION = "What do the passages say?"
"""For a summary or a lone claim: judges need a question."""


class Judgement(NamedTuple):
    sentences: tuple[Sentence, ...]
    """Those that are flagged."""
    claimless: bool
    error: str | None
    usage: Usage

    @property
    def flagged(self) -> bool | None:
        """None when the answer could not be scored."""
        return None if self.error else bool(self.sentences)


def optional_config(path: Path) -> Config | None:
    """The local judge needs no config, so the default one may be absent."""
    return None if path == Path(DEFAULT_CONFIG) and not path.exists() else load_config(path)


class FaithfulnessJudge:
    def __init__(self, judge: JudgeConfig, project: Config | None, folder: Path) -> None:
        """Takes only the refusal phrases from `project`. A missing key raises at once."""
        refusal = RefusalConfig(phrases=project.refusal.phrases if project else ())
        config = Config(dataset=("unused",), judge=judge, metrics=("faithfulness",), refusal=refusal)
        self._judge = build_judge(judge, folder)
        self._scorer = Scorer(self._judge, config)
        self.identity = self._judge.identity

    async def judge(
        self,
        question: str | None,
        answer: str,
        passages: Sequence[Passage],
        sample: int = 0,
        fresh: bool = False,
    ) -> Judgement:
        # The scorer reuses a repeatable judge's scores within a case, so each sample is a case of its own.
        case = Case(id=digest(question, answer, sample), question=(question or "").strip() or _ANY_QUESTION)
        trial = await self._scorer.score(case, Output(answer=answer, contexts=tuple(passages)), sample, fresh)
        sentences = tuple(sentence for sentence in trial.sentences if sentence.flagged)
        claimless = isinstance(trial.outcomes.get("faithfulness"), NotApplicable)
        return Judgement(sentences, claimless, trial.error, trial.usage)

    async def aclose(self) -> None:
        await self._judge.aclose()
