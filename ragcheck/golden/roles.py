"""Gives each column of a table its role, where the name alone does not settle it."""

from collections.abc import Mapping
from typing import Literal

from ragcheck.config.spelling import squash
from ragcheck.config.validation import suggestion
from ragcheck.errors import RagcheckError
from ragcheck.golden.names import FIELDS, KEYED_FIELDS, RECORDED_FIELDS, Role, roles_of

Source = Literal["recorded", "pipeline", "log"]
"""Where the answers come from: the dataset itself, a pipeline, or a production log that is being read."""

NAMED = -1
"""The rank of a column that the config names."""

_TELLS_OF_DEEPEVAL = {"retrievalcontext", "actualoutput", "expectedoutput"}
_NOT_FROM_LOGS = ("sources", "checks", "rubric", "latency")
"""In a log these tell what the pipeline did, and not what it should do."""


def check_named(named: Mapping[str, str]) -> None:
    for field, column in named.items():
        group, _, key = field.partition(".")
        if field not in FIELDS and not (key and group in KEYED_FIELDS):
            advice = (
                f"The field comes first: `{column}: {field}`."
                if column in FIELDS
                else suggestion(field, FIELDS)
            )
            raise RagcheckError(f"`columns` in the config: no field `{field}`. {advice}")


class Roles:
    def __init__(self, names: list[str], filled: set[str], named: Mapping[str, str], source: Source) -> None:
        """`filled` holds the columns that are not null throughout, as an export's unused ones are."""
        self.hints: list[str] = []
        """Each doubtful choice, with the config line that turns it round."""
        self._source = source
        self._named = [
            (column, Role(field, NAMED))
            for field, wanted in named.items()
            for column in names
            if squash(column) == squash(wanted)
        ]
        self._guessed = {
            column: [
                role for role in roles_of(column) if column in filled or role.field not in RECORDED_FIELDS
            ]
            for column in names
            if column not in dict(self._named)
        }
        self._settle_context({squash(column) for column in names})
        self._settle_answer([column for column in self._guessed if column in filled])
        self._settle_question()

    def ranked(self) -> list[tuple[str, Role]]:
        """Every column with each field that it can fill, the surest first."""
        settled = {role.field for _, role in self._named}
        guessed = [
            (column, role)
            for column, roles in self._guessed.items()
            for role in roles
            if role.field not in settled
        ]
        ranked = sorted(self._named + guessed, key=lambda pair: pair[1].rank)
        if self._source != "log":
            return ranked
        # A log is not the user's to tidy, so no two of its columns tie.
        return [
            (column, Role(role.field, rank))
            for rank, (column, role) in enumerate(ranked)
            if role.field not in _NOT_FROM_LOGS
        ]

    def _fields(self) -> set[str]:
        return {role.field for _, role in self.ranked()}

    def _settle_context(self, names: set[str]) -> None:
        """Scoring DeepEval's ideal passages as if they were retrieved would hide a broken retriever."""
        for column, roles in self._guessed.items():
            if roles and squash(column) == "context" and names & _TELLS_OF_DEEPEVAL:
                roles.clear()
                if "contexts" not in self._fields():
                    self._hint(column, "ideal passages, and not scored", "contexts", "the retrieved ones")

    def _settle_answer(self, columns: list[str]) -> None:
        """`answer` and `outputs` hold the system's answer in some tools, and the expert's in others."""
        outputs = [column for column in columns if squash(column.partition(".")[0]) == "outputs"]
        doubtful = [
            column
            for column in columns
            if squash(column) in ("answer", "answers", "varsanswer", "outputsanswer")
            or ([column] == outputs and not self._guessed[column])
        ]
        self._guessed |= {column: [] for column in doubtful}
        others = self._fields()
        for column in doubtful:
            if self._source == "log" or "reference" in others:
                field = "answer"
            elif "answer" in others:
                field = "reference"
            elif others & {"contexts", "expected"} or (self._source == "recorded" and column not in outputs):
                field = "answer"
                self._hint(column, "the recorded answer", "reference", "the reference")
            else:
                field = "reference"
                self._hint(column, "the reference", "answer", "the pipeline's recorded answer")
            self._guessed[column] = [Role(field, 0)]

    def _settle_question(self) -> None:
        """Other tools let a variable bear any name. If there is only one, it is the question."""
        variables = [
            column
            for column, roles in self._guessed.items()
            if column == "inputs" or (column.startswith(("vars.", "inputs.")) and not roles)
        ]
        if len(variables) == 1 and "question" not in self._fields():
            self._guessed[variables[0]] = [Role("question", 0)]

    def _hint(self, column: str, taken_for: str, field: str, otherwise: str) -> None:
        setting = f"`columns: {{{field}: {column}}}`"
        self.hints.append(f"`{column}` is read as {taken_for}. If it holds {otherwise}, set {setting}.")
