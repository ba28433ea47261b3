"""What `validate` tells of a dataset."""

from collections import Counter
from collections.abc import Iterator

from ragcheck.golden.advice import warnings_for
from ragcheck.golden.columns import listed
from ragcheck.golden.load import Dataset
from ragcheck.golden.similar import near_duplicates
from ragcheck.records.case import Case
from ragcheck.records.figures import count

_MOST_SHOWN = 10
_SHOWN_CHARS = 70


def describe(dataset: Dataset) -> Iterator[str]:
    cases = dataset.cases
    recorded = sum(case.recorded is not None for case in cases)
    files = dataset.files[0] if len(dataset.files) == 1 else f"{len(dataset.files)} files"
    yield f"{count(len(cases), 'case')} in {files}, {recorded or 'none'} with a recorded answer."
    yield f"Columns: {listed(list(dataset.columns_found))}"
    yield from dataset.mapping_notes

    mix = Counter(case.category for case in cases).most_common()
    width = max(len(name) for name, _ in mix)
    yield "\nCategories:"
    yield from (f"  {name:<{width}}  {size:>5}  {size / len(cases):>4.0%}" for name, size in mix)

    bare = [case for case in cases if case.reference is None and not case.out_of_scope]
    yield from _section("Cases with no reference", [_line(case) for case in bare])
    pairs = [f"{_line(first)}\n    and {_line(second)}" for first, second in near_duplicates(cases)]
    yield from _section("Near-duplicate questions", pairs)
    yield from (f"\nwarning: {warning}" for warning in warnings_for(cases))


def _section(title: str, entries: list[str]) -> Iterator[str]:
    if entries:
        yield f"\n{title} ({len(entries)}):"
        yield from (f"  {entry}" for entry in entries[:_MOST_SHOWN])
    if len(entries) > _MOST_SHOWN:
        yield f"  and {len(entries) - _MOST_SHOWN} more"


def _line(case: Case) -> str:
    question = " ".join(case.question.split())
    return f"{case.id} ({case.origin}): {question[:_SHOWN_CHARS]}{'…' * (len(question) > _SHOWN_CHARS)}"
