"""Decides which column of a table fills which field of a case."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from ragcheck.config.validation import suggestion
from ragcheck.errors import RagcheckError
from ragcheck.golden.names import FIELDS, GROUPS, KEYED_FIELDS, Role, misspelt_field, roles_of, squash
from ragcheck.golden.promptfoo import with_assertions_read
from ragcheck.golden.rows import NotADataset, Row, Table, is_blank
from ragcheck.golden.values import unpacked

Source = Literal["recorded", "pipeline", "log"]
"""Where the answers come from: the dataset itself, a pipeline, or a production log that is being read."""

_NAMED = -1
_NOT_FROM_LOGS = ("sources", "checks", "rubric", "latency")
"""In a log these tell what the pipeline did, and not what it should do."""
_MOST_LISTED = 20
_TELLS_OF_DEEPEVAL = {"retrievalcontext", "actualoutput", "expectedoutput"}


@dataclass(frozen=True)
class Filled:
    column: str
    value: Any


def check_columns(columns: Mapping[str, str]) -> None:
    for field, column in columns.items():
        group, _, key = field.partition(".")
        if field not in FIELDS and not (key and group in KEYED_FIELDS):
            reverse = f"The field comes first: `{column}: {field}`." if column in FIELDS else None
            raise RagcheckError(
                f"`columns` in the config: no field `{field}`. {reverse or suggestion(field, FIELDS)}"
            )


class Columns:
    def __init__(self, table: Table, named: Mapping[str, str], source: Source) -> None:
        self._named = named
        self._name = table.name
        self._source = source
        self._whole = {squash(column) for column in named.values()}
        paths = [column.split(".") for column in named.values()]
        self._opened = {
            *GROUPS,
            *(squash("".join(path[:end])) for path in paths for end in range(1, len(path))),
        }
        self.rows = [Row(self._flat(with_assertions_read(row.values)), row.origin) for row in table.rows]
        self.names = list({column: None for row in self.rows for column in row.values})
        self._filled = {
            column for row in self.rows for column, value in row.values.items() if value is not None
        }
        self._hints: list[str] = []
        self._roles = self._choose()
        self._uses: dict[tuple[str, str], None] = {}

    def note_use(self, field: str, column: str) -> None:
        self._uses[field, column] = None

    def notes(self) -> list[str]:
        """The mapping, as far as it does not go without saying."""
        extra = [column for field, column in self._uses if field == f"metadata.{column}"]
        parts = [
            f"{'recorded answer' if field == 'answer' else field} from `{column}`"
            for field, column in self._uses
            if (field != column or field == "answer") and not field.startswith("metadata")
        ]
        if extra:
            parts.append(f"kept as metadata: {listed(extra)}")
        return ["; ".join(parts) + "."] * bool(parts) + self._hints

    def has(self, field: str) -> bool:
        return self.column_for(field) is not None

    def column_for(self, field: str) -> str | None:
        return next((column for column, role in self._roles if role.field == field), None)

    def split(self, row: Row) -> tuple[dict[str, Filled], dict[str, Any]]:
        """The row's fields, and the columns that fill none."""
        fields: dict[str, Filled] = {}
        ranks: dict[str, int] = {}
        rest = dict(row.values)
        for column, (field, rank) in self._roles:
            if column not in (row.values if rank == _NAMED else rest):
                continue
            value, known = row.values[column], fields.get(field)
            if known is None or (is_blank(known.value) and ranks[field] != _NAMED and not is_blank(value)):
                fields[field], ranks[field] = Filled(column, value), rank
            elif not is_blank(value) and value != known.value:
                if rank == ranks[field] and field != "id":
                    raise RagcheckError(
                        f"{row.origin}: both `{known.column}` and `{column}` could be the {field}. "
                        f"Choose one in the config: `columns: {{{field}: {known.column}}}`."
                    )
                continue
            rest.pop(column, None)
        for column in rest if self._source != "log" else ():
            if (meant := misspelt_field(column)) and meant not in fields:
                raise RagcheckError(
                    f"{row.origin}: unknown key `{column}`. Did you mean `{meant}`? If not, keep it "
                    f"as metadata in the config: `columns: {{metadata.{column}: {column}}}`."
                )
        return fields, rest

    def _flat(self, values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
        """Nested columns get dotted names, as `inputs.question`."""
        flat: dict[str, Any] = {}
        for key, value in values.items():
            column = prefix + key.strip().replace("__metadata:", "metadata.")
            name = squash(column)
            if (
                name in self._opened
                and name not in self._whole
                and isinstance(inner := unpacked(value), dict)
            ):
                flat |= self._flat(inner, f"{column}.")
            else:
                flat[column] = value
        return flat

    def _choose(self) -> list[tuple[str, Role]]:
        """Every column with each field that it can fill, the surest first."""
        named = [
            (column, Role(field, _NAMED))
            for field, wanted in self._named.items()
            for column in self.names
            if squash(column) == squash(wanted)
        ]
        settled = {role.field for _, role in named}
        free = [column for column in self.names if squash(column) not in self._whole]
        roles = {column: roles_of(column) for column in free if column in self._filled}
        self._settle_context(roles, settled)
        self._settle_answer(roles, settled)
        self._settle_question(roles, settled)
        guessed = [(column, role) for column in roles for role in roles[column] if role.field not in settled]
        if self._source == "log":
            # A log is not the user's to tidy, so its first fitting column wins.
            return [
                (column, Role(role.field, rank))
                for rank, (column, role) in enumerate(sorted(guessed, key=lambda pair: pair[1].rank))
                if role.field not in _NOT_FROM_LOGS
            ]
        return sorted(named + guessed, key=lambda pair: pair[1].rank)

    def _settle_context(self, roles: dict[str, tuple[Role, ...]], settled: set[str]) -> None:
        """Scoring DeepEval's ideal passages as if they were retrieved would hide a broken retriever."""
        names = {squash(column): column for column in self.names}
        if (column := names.get("context")) in roles and names.keys() & _TELLS_OF_DEEPEVAL:
            roles[column] = ()
            if "contexts" not in settled | _fields(roles):
                self._hint(column, "ideal passages, which are not scored", "contexts", "the retrieved ones")

    def _settle_answer(self, roles: dict[str, tuple[Role, ...]], settled: set[str]) -> None:
        outputs = [column for column in roles if squash(column.partition(".")[0]) == "outputs"]
        doubtful = [
            column for column in roles if squash(column).removeprefix("vars") in ("answer", "answers")
        ]
        doubtful += [
            c for c in outputs if squash(c) == "outputsanswer" or (len(outputs) == 1 and not roles[c])
        ]
        for column in doubtful:
            roles[column] = ()
        others = settled | _fields(roles)
        for column in doubtful:
            if self._source == "log" or "reference" in others:
                roles[column] = (Role("answer", 0),)
            elif "answer" in others:
                roles[column] = (Role("reference", 0),)
            elif "contexts" in others or (self._source == "recorded" and column not in outputs):
                roles[column] = (Role("answer", 0),)
                self._hint(column, "the recorded answer", "reference", "the reference")
            else:
                roles[column] = (Role("reference", 0),)
                self._hint(column, "the reference", "answer", "the pipeline's recorded answer")

    def _settle_question(self, roles: dict[str, tuple[Role, ...]], settled: set[str]) -> None:
        if not self.rows or "question" in settled | _fields(roles):
            return
        variables = [c for c in roles if c.startswith(("vars.", "inputs.")) and not roles[c]]
        if len(variables) == 1:
            roles[variables[0]] = (Role("question", 0),)
        else:
            raise no_question_column(self._name, self.names)

    def _hint(self, column: str, taken_for: str, field: str, otherwise: str) -> None:
        self._hints.append(
            f"`{column}` is read as {taken_for}. If it holds {otherwise}, set `columns: {{{field}: {column}}}`."
        )


def no_question_column(name: str, found: list[str]) -> NotADataset:
    likely = next((column for column in found if misspelt_field(column) == "question"), "COLUMN")
    return NotADataset(
        f"{name}: no `question` column. Found: {listed(found)}. "
        f"Name it in the config: `columns: {{question: {likely}}}`."
    )


def _fields(roles: dict[str, tuple[Role, ...]]) -> set[str]:
    return {role.field for found in roles.values() for role in found}


def listed(columns: list[str]) -> str:
    names = [f"`{column[: _MOST_LISTED * 2]}`" for column in columns[:_MOST_LISTED]]
    return ", ".join(names + ["…"] * (len(columns) > _MOST_LISTED)) or "none"
