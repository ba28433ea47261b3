"""Rewrites an answer's flagged sentences, and has the result judged again."""

from collections.abc import Mapping, Sequence
from contextlib import aclosing
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError
from rapidfuzz.fuzz import token_set_ratio

from ragcheck.checks.answer import NotJson, parse_answer
from ragcheck.config.judge import JudgeConfig
from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.errors import RagcheckError
from ragcheck.llm.client import Client
from ragcheck.llm.faults import NoReply
from ragcheck.llm.session import Session
from ragcheck.records.base import Record
from ragcheck.records.output import Passage
from ragcheck.records.score import Sentence, Span
from ragcheck.review.draft import Draft
from ragcheck.review.faithfulness import FaithfulnessJudge, Judgement, optional_config
from ragcheck.review.labels import Passages
from ragcheck.review.rewrite import rewrite
from ragcheck.scoring.blocking import run_blocking
from ragcheck.scoring.together import together
from ragcheck.text.claims import find_claims

ROUNDS = 2

Status = Literal["clean", "repaired", "emptied", "flagged", "error"]


class Change(Record):
    start: int
    end: int
    """Offsets into the original answer."""
    before: str
    after: str
    """Empty for a deleted sentence."""


class Repair(Record):
    status: Status
    """`clean`: nothing was flagged. `repaired`: judged again, with nothing flagged. `emptied`: no claim is
    left. `flagged`: the judge still objects. `error`: see `error`; the answer is as it was."""
    original: str
    answer: str
    changes: tuple[Change, ...] = ()
    error: str | None = None


def repair(
    answer: str,
    contexts: Sequence[str | Mapping[str, object] | Passage],
    *,
    question: str = "",
    config: str | Path = DEFAULT_CONFIG,
) -> Repair:
    """Repairs one answer with the config's judge, or with the local judge if there is no `ragcheck.yaml`."""
    try:
        passages: tuple[Passage, ...] = TypeAdapter(Passages).validate_python(contexts)
    except (ValidationError, TypeError) as error:
        raise RagcheckError("`contexts` should be a list of texts, or of {text, source}.") from error

    async def work() -> Repair:
        async with aclosing(Repairer(Path(config))) as repairer:
            return await repairer.repair(question, answer, passages)

    return run_blocking(work())


class Repairer:
    def __init__(self, config_path: Path) -> None:
        config = optional_config(config_path)
        settings = config.judge if config else JudgeConfig()
        self._judge = FaithfulnessJudge(settings, config, config_path.parent)
        self._client = Client(settings, config_path.parent) if settings.model else None
        self.can_rewrite = self._client is not None

    async def repair(
        self, question: str, answer: str, passages: Sequence[Passage], flagged: Sequence[Sentence] = ()
    ) -> Repair:
        """`flagged` holds what a run flagged. Without it, the answer is judged first."""
        try:
            if not flagged:
                first = await self._judged(question, answer, passages)
                if not first.flagged:
                    return Repair(status="clean", original=answer, answer=answer)
                flagged = first.sentences
            if _is_json(answer):
                raise NoReply(
                    "the answer is JSON, which a repair could break; set `answer_field` to its prose"
                )
            chosen = await self._locate(question, answer, passages, flagged)
            draft = Draft(answer, chosen)
            status = await self._mend(question, draft, passages)
        except NoReply as failure:
            return Repair(status="error", original=answer, answer=answer, error=str(failure))
        after = {span: draft.sentence(span) if span in draft.places else "" for span in sorted(chosen)}
        changes = tuple(
            Change(start=span.start, end=span.end, before=span.of(answer), after=text)
            for span, text in after.items()
            if text != span.of(answer)
        )
        # A judge that changes its mind about the same text has repaired nothing.
        status = status if changes else "flagged"
        return Repair(status=status, original=answer, answer=draft.text, changes=changes)

    async def _mend(self, question: str, draft: Draft, passages: Sequence[Passage]) -> Status:
        """Ends because, after the rounds of rewriting, each turn deletes at least one chosen sentence."""
        faulty, turn = list(draft.places), 0
        while faulty:
            texts = [""] * len(faulty)
            if self._client and passages and turn < ROUNDS:
                sentences = [draft.sentence(span) for span in faulty]
                session = Session(sample=turn)
                texts = await rewrite(self._client, session, question, passages, draft.text, sentences)
            for span, text in zip(faulty, texts, strict=True):
                draft.replace(span, text)
            again = await self._judged(question, draft.text, passages)
            if not again.flagged:
                return "emptied" if again.claimless else "repaired"
            faulty = draft.touching(await self._locate(question, draft.text, passages, again.sentences))
            turn += 1
        return "flagged"

    async def _locate(
        self, question: str, text: str, passages: Sequence[Passage], flagged: Sequence[Sentence]
    ) -> set[Span]:
        """The sentences of `text` at fault."""
        placed = {Span(s.start, s.end) for s in flagged if s.start is not None and s.end is not None}
        if placed:
            return placed
        # ragas flags statements in its own words. Likeness alone could pick a sound sentence, so each claim
        # is judged by itself, and a statement stands for the likest of those that fail.
        claims = list(find_claims(text))
        if len(claims) > 1:
            alone = await together(self._judged(question, claim.of(text), passages) for claim in claims)
            claims = [claim for claim, judgement in zip(claims, alone, strict=True) if judgement.flagged]
        return {_likest(statement.text, claims, text) for statement in flagged if claims}

    async def _judged(self, question: str, text: str, passages: Sequence[Passage]) -> Judgement:
        judgement = await self._judge.judge(question, text, passages)
        if judgement.error:
            raise NoReply(judgement.error)
        return judgement

    async def aclose(self) -> None:
        await self._judge.aclose()
        if self._client:
            await self._client.aclose()


def _is_json(answer: str) -> bool:
    try:
        return isinstance(parse_answer(answer), dict | list)
    except NotJson:
        return False


def _likest(statement: str, claims: Sequence[Span], text: str) -> Span:
    return max(claims, key=lambda claim: token_set_ratio(statement, claim.of(text)))
