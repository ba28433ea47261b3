"""Plants one small error in a faithful English sentence."""

import random
import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ragcheck.records.score import Label


class Edit(NamedTuple):
    text: str
    label: Label
    changed: tuple[str, ...]
    """The parts of `text` that are wrong."""


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.strip().split(">") for pair in pairs.split(","))


OPPOSITES = _table("""
    before>after, more>less, higher>lower, increased>decreased, increase>decrease, first>last, won>lost,
    largest>smallest, north>south, east>west, rose>fell, above>below, with>without, early>late,
    accepted>rejected, allowed>forbidden, bought>sold, older>younger, minimum>maximum, inside>outside,
    supported>opposed, include>exclude, includes>excludes, began>ended, longer>shorter, hot>cold, can>cannot
""")
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}
STRONGER = _table("""
    may>will, might>will, could>will definitely, some>all, many>all, most of>all of, several>all,
    often>always, usually>always, sometimes>always, typically>always, generally>always, likely>certain,
    allegedly>undeniably, reportedly>provably, accused of>convicted of, charged with>found guilty of,
    suspected>confirmed, believed>proven, suggests>proves, suggested>proved, rarely>never, mostly>entirely,
    partly>completely, largely>entirely, possibly>certainly, probably>certainly, one of the>by far the,
    can help>is guaranteed to, recommended>legally required, reduce>eliminate, nearly>well over
""")

_VERB = re.compile(r"\b(?:is|are|was|were|will|should|must|would)\b(?! not| no | also|n't| never)")
_NOT = re.compile(r"(?<= is|are|was|ere|ill|uld) (?:not|never)\b(?! only)")
_NUMBER = re.compile(r"(?<![\w.,])\d+(?:[.,]\d+)*\b")
_NAME = re.compile(
    r"(?<![\w'])(?!(?:The|In|On|It|He|She|They|This|However|According|Based|Passage)\b)"
    r"[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*"
)
_LISTED = re.compile(r"\b(?:and|or|nor|with|is|was|as|by|between)\b|^[\W]*$|[,(]")
_DETAIL = re.compile(
    r"(?:, (?:which|who|including|after|making)| (?:because|during|in order to|with|using|for|at))"
    r" [^,.;:()]{12,60}(?=[,.])"
)


def edits(sentence: str, source: str, elsewhere: Sequence[str], rng: random.Random) -> list[Edit]:
    """Each kind of edit that fits. `elsewhere` holds sentences of other documents."""
    found = [
        _replace(sentence, _VERB, lambda verb: f"{verb} not", "contradicted", rng),
        _replace(sentence, _NOT, lambda _: "", "contradicted", rng),
        _replace(sentence, _any_of(OPPOSITES), OPPOSITES.__getitem__, "contradicted", rng),
        _replace(sentence, _any_of(STRONGER), STRONGER.__getitem__, "overstated", rng),
        _borrow(sentence, source, _NUMBER, rng),
        _borrow(sentence, source, _NAME, rng),
        _swap_roles(sentence),
        _invent(sentence, elsewhere, rng),
    ]
    return [edit for edit in found if edit]


def _any_of(words: dict[str, str]) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words)})\b")


def _replace(
    sentence: str, pattern: re.Pattern[str], change: Callable[[str], str], label: Label, rng: random.Random
) -> Edit | None:
    if not (matches := list(pattern.finditer(sentence))):
        return None
    match = rng.choice(matches)
    new = change(match[0])
    return Edit(sentence[: match.start()] + new + sentence[match.end() :], label, (new,) if new else ())


def _borrow(sentence: str, source: str, pattern: re.Pattern[str], rng: random.Random) -> Edit | None:
    """A number or a name from elsewhere in the source, which no look-up would catch."""
    others = [
        other for other in pattern.findall(source) if not any(part in sentence for part in other.split())
    ]
    if not others or (pattern is _NAME and pattern.match(sentence)):
        return None
    return _replace(sentence, pattern, lambda _: rng.choice(others), "contradicted", rng)


def _swap_roles(sentence: str) -> Edit | None:
    for pattern in (_NAME, _NUMBER):
        for first, second in pairwise(pattern.finditer(sentence)):
            between = sentence[first.end() : second.start()]
            if first[0] != second[0] and len(between.split()) > 1 and not _LISTED.search(between):
                text = sentence[: first.start()] + second[0] + between + first[0] + sentence[second.end() :]
                return Edit(text, "contradicted", (first[0], second[0]))
    return None


def _invent(sentence: str, elsewhere: Sequence[str], rng: random.Random) -> Edit | None:
    details = [
        detail
        for other in rng.sample(elsewhere, min(12, len(elsewhere)))
        for detail in _DETAIL.findall(other)
    ]
    if not details or not sentence.endswith("."):
        return None
    return Edit(f"{sentence[:-1].rstrip()}{details[0]}.", "no_source", (details[0].strip(", "),))
