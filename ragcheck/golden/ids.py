"""Gives every case an id that does not depend on where it stands."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from ragcheck.errors import RagcheckError
from ragcheck.records.base import digest
from ragcheck.records.case import Case

_SLUG_LENGTH = 32


def plain_question(case: Case) -> str:
    return " ".join(unicodedata.normalize("NFKC", case.question).casefold().split()).rstrip("?.! ")


def natural_id(case: Case) -> str:
    """Made of all that the pipeline is asked. Baselines store these ids, so the recipe must not change."""
    question = plain_question(case)
    slug = "-".join(re.findall(r"\w+", question[:200])[:5])[:_SLUG_LENGTH].rstrip("-")
    return f"{slug or 'case'}-{digest(question, case.history, case.inputs)[:8]}"


def with_ids(cases: Sequence[Case]) -> tuple[Case, ...]:
    given: dict[str, Case] = {}
    repeats: dict[str, list[int]] = defaultdict(list)
    for place, case in enumerate(cases):
        if not case.id:
            repeats[natural_id(case)].append(place)
        elif (first := given.setdefault(case.id, case)) is not case:
            raise RagcheckError(f"The id `{case.id}` is used twice: at {first.origin} and at {case.origin}.")
    named = list(cases)
    for stem, places in repeats.items():
        if len(places) > 1:
            places.sort(key=lambda place: _order_among_repeats(cases[place]))
        ids = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        for place, name in zip(places, (name for name in ids if name not in given), strict=False):
            named[place] = cases[place].model_copy(update={"id": name})
    return tuple(named)


def _order_among_repeats(case: Case) -> tuple[str, ...]:
    """By content, with what changes most often last."""
    flags = digest(case.critical, case.known_failure, case.metadata)
    return case.reference or "", case.category, case.hash, flags, digest(case.recorded)
