"""Sorts the values of a table's rows into a case's fields, and tells how."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ragcheck.config.spelling import squash
from ragcheck.errors import RagcheckError
from ragcheck.golden.names import GROUPS, misspelt_field
from ragcheck.golden.promptfoo import with_assertions_read
from ragcheck.golden.roles import NAMED, Roles, Source
from ragcheck.golden.rows import NotADataset, Row, Table, is_blank
from ragcheck.golden.values import unpacked

_MOST_LISTED = 20
_LONGEST_LISTED = 40


class Filled(NamedTuple):
    column: str
    value: Any


class Columns:
    def __init__(self, table: Table, named: Mapping[str, str], source: Source) -> None:
        paths = [column.split(".") for column in named.values()]
        above_named = {squash("".join(path[:end])) for path in paths for end in range(1, len(path))}
        self._opened = {*GROUPS, *above_named} - set(map(squash, named.values()))
        self.rows = [replace(row, values=self._flat(with_assertions_read(row.values))) for row in table.rows]
        rows = [row.values for row in self.rows] or [dict.fromkeys(table.header, "")]
        self.names = list({column: None for values in rows for column in values})
        filled = {column for values in rows for column, value in values.items() if value is not None}
        roles = Roles(self.names, filled, named, source)
        self._roles, self._hints = roles.ranked(), roles.hints
        self._checks_spelling = source != "log"
        self._uses: dict[tuple[str, str], None] = {}
        if self.rows and self.column_for("question") is None:
            raise no_question_column(table.name, self.names)

    def column_for(self, field: str) -> str | None:
        return next((column for column, role in self._roles if role.field == field), None)

    def split(self, row: Row) -> tuple[dict[str, Filled], dict[str, Any]]:
        """The row's fields, and the columns that fill none."""
        fields: dict[str, Filled] = {}
        ranks: dict[str, int] = {}
        rest = dict(row.values)
        for column, (field, rank) in self._roles:
            # One column can fill two fields only where the config says so.
            if column not in (row.values if rank == NAMED else rest):
                continue
            value, known = row.values[column], fields.get(field)
            if known is None or (is_blank(known.value) and not is_blank(value)):
                fields[field], ranks[field] = Filled(column, value), rank
            elif not is_blank(value) and value != known.value:
                if rank != ranks[field] or field == "id":
                    continue
                raise RagcheckError(
                    f"{row.place(column)}: both `{known.column}` and `{column}` could be the {field}. "
                    f"Choose one in the config: `columns: {{{field}: {known.column}}}`."
                )
            rest.pop(column, None)
        for column, value in rest.items() if self._checks_spelling else ():
            if (meant := misspelt_field(column)) and meant not in fields and not is_blank(value):
                raise RagcheckError(
                    f"{row.place(column)}: unknown key `{column}`. Did you mean `{meant}`? If not, keep it "
                    f"as metadata in the config: `columns: {{metadata.{column}: {column}}}`."
                )
        return fields, rest

    def note_use(self, field: str, column: str) -> None:
        self._uses[field, column] = None

    def notes(self) -> list[str]:
        """The mapping, as far as it does not go without saying."""
        parts = [
            f"{'recorded answer' if field == 'answer' else field} from `{column}`"
            for field, column in self._uses
            if (field != column or field == "answer") and not field.startswith("metadata")
        ]
        if extra := [column for field, column in self._uses if field == f"metadata.{column}"]:
            parts.append(f"kept as metadata: {listed(extra)}")
        return ["; ".join(parts) + ".", *self._hints] if parts else self._hints

    def _flat(self, values: dict[str, Any], prefix: str = "") -> dict[str, Any]:
        """Nested columns get dotted names, as `inputs.question`."""
        flat: dict[str, Any] = {}
        for key, value in values.items():
            column = prefix + (key if prefix else key.strip().replace("__metadata:", "metadata."))
            opens = squash(key) and squash(column) in self._opened
            if opens and isinstance(inner := unpacked(value), dict):
                flat |= self._flat(inner, f"{column}.")
            else:
                flat[column] = value
        return flat


def no_question_column(name: str, found: list[str]) -> NotADataset:
    likely = next((column for column in found if misspelt_field(column) == "question"), "COLUMN")
    return NotADataset(
        f"{name}: no `question` column. Found: {listed(found)}. "
        f"Name it in the config: `columns: {{question: {likely}}}`."
    )


def listed(columns: list[str]) -> str:
    names = [f"`{column[:_LONGEST_LISTED]}`" for column in columns[:_MOST_LISTED]]
    return ", ".join(names + ["…"] * (len(columns) > _MOST_LISTED)) or "none"
