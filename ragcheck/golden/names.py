"""The names that people and other tools give to a case's fields."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from ragcheck.config.spelling import squash

# For each field, its other names, then after `|` those that count only where no surer one is filled in.
_OTHER_NAMES = {
    "id": "| case_id query_id question_id test_id qid",
    "question": "questions user_input user_question user_query query queries input "
    "| request prompt messages conversation",
    "reference": "reference_answer reference_answers ground_truth ground_truths ground_truth_answer "
    "ground_truth_answers gt_answer truth expected_answer expected_answers expected_output expected_response "
    "gold_answer golden_answer correct_answer ideal_answer | expected_facts",
    "category": "",
    "critical": "",
    "known_failure": "",
    "history": "chat_history conversation_history | messages conversation",
    "inputs": "",
    "sources": "expected_sources reference_context_ids",
    "expected": "expected_label",
    "expected_tools": "expected_tool_calls reference_tool_calls",
    "rubric": "",
    "checks": "",
    "authored_by": "",
    "metadata": "",
    "answer": "answers response responses actual_output actual_answer predicted_answer predicted_answers "
    "generated_answer",
    "contexts": "retrieved_contexts retrieved_context retrieval_context retrieved_documents | context",
    "context_sources": "retrieved_context_ids",
    "refused": "",
    "tool_calls": "tools_called",
    "latency": "latency_s latency_seconds latency_ms",
}
FIELDS = tuple(_OTHER_NAMES)
RECORDED_FIELDS = ("answer", "contexts", "context_sources", "refused", "tool_calls", "latency")
KEYED_FIELDS = ("inputs", "expected", "checks", "rubric", "metadata")
"""These can be filled key by key, from columns such as `expected.priority`."""
GROUPS = ("inputs", "outputs", "expectations", "vars", "assert", "request", "conversation", "metadata")
"""Mappings in which other tools nest a row's columns."""

_SHORTEST_CHECKED = 6
_LONG_NAME = 9


class Role(NamedTuple):
    field: str
    rank: int
    """Where two columns fill one field, the lower rank wins."""


def _index() -> dict[str, list[Role]]:
    roles: dict[str, list[Role]] = {}
    for field, others in _OTHER_NAMES.items():
        for rank, names in enumerate(f"{field} {others}".split("|")):
            for name in names.split():
                roles.setdefault(squash(name), []).append(Role(field, rank))
    return roles


_ROLES = _index()


@lru_cache(maxsize=4096)
def roles_of(column: str) -> tuple[Role, ...]:
    """The fields that a column can fill, going by its name alone."""
    if column.startswith("__"):  # promptfoo's `__expected` is an assertion
        return ()
    group, dot, name = column.partition(".")
    group = squash(group)
    if not dot or group not in (*GROUPS, *KEYED_FIELDS):
        return tuple(_ROLES.get(squash(column), ()))
    return tuple(
        Role(field, rank + 2)
        for field, rank in _ROLES.get(squash(name), ())
        if group not in KEYED_FIELDS or (group, field) in (("inputs", "question"), ("metadata", "category"))
    )


@lru_cache(maxsize=4096)
def keyed_name(column: str) -> str:
    """Where a column goes that fills no field by itself."""
    group, dot, key = column.partition(".")
    return f"{squash(group)}.{key}" if dot and squash(group) in KEYED_FIELDS else f"metadata.{column}"


def holds_question(column: str, columns: Mapping[str, str]) -> bool:
    named = "question" in columns and squash(column) == squash(columns["question"])
    return named or any(role.field == "question" for role in roles_of(column))


@lru_cache(maxsize=4096)
def misspelt_field(column: str) -> str | None:
    """The field whose name this one misses by a letter, or by two if it is long, or a misplaced check."""
    name = squash(column)
    for check in ("contains", "not_contains", "regex"):
        if name == squash(check):
            return f"checks.{check}"
    # `source` is most often where a case came from, and `answer2` a column of its own.
    if name in _ROLES or name == "source" or not name.isalpha() or "." in column:
        return None
    for known in (*FIELDS, "ground_truth", "expected_answer", "expected_output"):
        right = squash(known)
        slips = 2 if len(right) >= _LONG_NAME else 1
        if len(right) >= _SHORTEST_CHECKED and name[0] == right[0] and OSA.distance(name, right) <= slips:
            # `reference_id` and `reference_de` add a word, and are no slips.
            return None if name.startswith(right) and len(name) > len(right) + 1 else _ROLES[right][0].field
    return None
