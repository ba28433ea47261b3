"""The `expected` check: a label, or the values of fields."""

from collections.abc import Iterator

from pydantic import JsonValue

from ragcheck.checks.answer import Absent, NotJson, field_at, parse_answer, same_value, show
from ragcheck.records.checks import CheckResult

_LABEL_FIELDS = ("label", "category", "class", "classification", "intent", "prediction", "result", "answer")
_DECORATION = " \t\r\n.!。\"'`*"
_LONGEST_LABEL = 60


def check_expected(expected: str | dict[str, JsonValue], answer: str, prose: str | None) -> CheckResult:
    try:
        document: JsonValue | Absent = parse_answer(answer)
    except NotJson:
        document = Absent.FIELD
    if isinstance(expected, str):
        found = _find_label(expected, document, answer, prose)
        fields = {"the label": (_bare(expected), _bare(found))}
    else:
        fields = {f"`{path}`": pair for path, pair in _pair_fields(expected, document)}
    faults = [
        f"{name} is {show(found)}, expected {show(wanted)}"
        for name, (wanted, found) in fields.items()
        if not _matches(wanted, found)
    ]
    result = CheckResult(name="expected", passed=not faults, reason="; ".join(faults) or None)
    if len(fields) != 1:
        return result
    ((wanted, given),) = fields.values()
    return result.model_copy(update={"expected": _cell(wanted), "found": _cell(given if faults else wanted)})


def _pair_fields(
    expected: dict[str, JsonValue], document: JsonValue | Absent, prefix: str = ""
) -> Iterator[tuple[str, tuple[JsonValue, JsonValue | Absent]]]:
    """Nested fields mean the same as dotted paths: what they leave out may hold anything."""
    for key, wanted in expected.items():
        if isinstance(wanted, dict) and wanted:
            yield from _pair_fields(wanted, document, f"{prefix}{key}.")
        else:
            found = document if document is Absent.FIELD else field_at(document, prefix + key)
            yield prefix + key, (wanted, found)


def _find_label(
    label: str, document: JsonValue | Absent, answer: str, prose: str | None
) -> JsonValue | Absent:
    if not isinstance(document, dict):
        return document if isinstance(document, str | list) else answer
    if same_value(label, document):
        return document
    if prose not in (None, answer) and _matches(_bare(label), _bare(prose)):
        return prose
    if len(document) == 1:
        return next(iter(document.values()))
    by_name = {key.lower(): value for key, value in document.items()}
    fallback = Absent.FIELD if prose in (None, answer) else prose
    return next((by_name[name] for name in _LABEL_FIELDS if name in by_name), fallback)


def _bare(value: JsonValue | Absent) -> JsonValue | Absent:
    return value.strip(_DECORATION) if isinstance(value, str) else value


def _matches(wanted: JsonValue | Absent, found: JsonValue | Absent) -> bool:
    if isinstance(wanted, str) and isinstance(found, str):
        return wanted.strip().casefold() == found.strip().casefold()
    return wanted is not Absent.FIELD and found is not Absent.FIELD and same_value(wanted, found)


def _cell(value: JsonValue | Absent) -> str:
    if value is Absent.FIELD:
        return "(missing)"
    text = value.strip() if isinstance(value, str) else show(value)
    return text if 0 < len(text) <= _LONGEST_LABEL else "(other)"
