"""Asks for a task's labels."""

from pathlib import Path

from ragcheck.config.judge import JudgeConfig
from ragcheck.judges.audit import scores
from ragcheck.judges.audit.prompt import INSTRUCTIONS
from ragcheck.judges.audit.sheet import Sheet, sheets_for
from ragcheck.llm.client import Client
from ragcheck.llm.faults import NoReply
from ragcheck.llm.session import Session
from ragcheck.llm.waiting import all_replies
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.score import Unscored, Usage


class AuditEngine:
    def __init__(self, client: Client, config: JudgeConfig, folder: Path) -> None:
        self._client = client
        self._max_tokens = config.max_prompt_tokens
        self._recipe = self.recipe(config)

    @staticmethod
    def recipe(config: JudgeConfig) -> object:
        return INSTRUCTIONS, scores.SCORING_VERSION, config.max_prompt_tokens

    async def assess(self, task: Task, session: Session) -> Assessment:
        # Replies are cached too, but numbering sentences and applying the rules would be most of a rerun.
        texts = [(passage.text, passage.source) for passage in task.contexts]
        given = (
            task.question,
            task.answer,
            task.claims,
            texts,
            task.reference,
            task.metrics,
            task.ask_refusal,
        )
        key = self._client.key(session, self._recipe, given)
        findings = self._client.cache.read(key, scores.Findings, session)
        if findings is None:
            sheets = sheets_for(task, self._max_tokens)
            try:
                audits = await all_replies(self._client.ask(sheet.question(), session) for sheet in sheets)
            except NoReply as failure:
                return Assessment(
                    outcomes=dict.fromkeys(task.metrics, Unscored(reason=str(failure))),
                    error=str(failure) if task.ask_refusal else None,
                )
            findings = scores.compute(task, list(zip(sheets, audits, strict=True)))
            self._client.cache.write(key, findings)
        return Assessment(outcomes=findings.outcomes, sentences=findings.sentences, refused=findings.refused)

    def estimate(self, task: Task, session: Session) -> Usage:
        sheets = sheets_for(task, self._max_tokens)
        return sum((self._client.estimate(s.question(), session, _reply_tokens(s)) for s in sheets), Usage())


def _reply_tokens(sheet: Sheet) -> int:
    return 15 + 10 * (len(sheet.claims) + len(sheet.reference))
