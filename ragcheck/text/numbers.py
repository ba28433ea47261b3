"""Reads the numbers in a text, each with all that it can mean."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

from ragcheck.text.blocks import LIST_MARKER
from ragcheck.text.citations import blank_citations
from ragcheck.text.digits import CLOCK, parts
from ragcheck.text.languages import words
from ragcheck.text.numerals import Quantity, vocabulary
from ragcheck.text.tokens import Amount, Tokens

_LIST_NUMBER = re.compile(
    rf"^[ \t#*]{{0,20}}{LIST_MARKER}|(?<!\S)\(\d\)|(?<=[:;,.] )\d\)|(?<=: )1\.(?= \w)", re.MULTILINE
)
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_NAME = re.compile(r"(?<![a-zа-я])(?!(?:rp|rs|usd|eur|gbp|pln|idr|x)$)[a-zа-я]+-?$|[_^]$")
_FIRST_PLAIN_NUMERAL = 13
"""Smaller numerals without a unit mostly count things that the answer itself lists."""
_LAST_LABEL = 30
_WIDEST_ROUNDING = Decimal("0.15")


@dataclass
class Number:
    text: str
    claimed: bool = True
    """False for what only gives support: `first`, `a week`, `step 2`, the 19 of `COVID-19`."""
    meanings: set[Quantity] = field(default_factory=set)
    bare: set[Quantity] = field(default_factory=set)
    """As written, without its scale: the 1.5 of `1.5 million`. Two bare values never match each other."""
    parts: set[Quantity] = field(default_factory=set)
    """Where it may be several numbers side by side, as in `100 200 300`."""
    ranges: list[tuple[Decimal, Decimal]] = field(default_factory=list)
    """Where it is rounded: it stands for any value strictly within one of these."""


def has_number(sentence: str) -> bool:
    """List numbers and citation marks do not count."""
    return bool(claimed_numbers(sentence))


def claimed_numbers(answer: str) -> list[Number]:
    text = _ADDRESS.sub(" ", _LIST_NUMBER.sub(" ", blank_citations(answer)))
    return [number for number in find_numbers(text) if number.claimed]


def find_numbers(text: str) -> Iterator[Number]:
    tokens, known, end = Tokens(text), vocabulary(), 0
    for at, match in enumerate(tokens.matches):
        word = match[0]
        if at < end or not (match.lastgroup or word in known.openers):
            continue
        if match.lastgroup == "date":
            yield from _date(word)
        elif match.lastgroup == "clock":
            yield _clock(word, tokens[at + 1].text)
        elif amount := tokens.amount(at):
            yield _number(tokens, at, amount)
            end = amount.end
        elif len(word) > 2 and word in known.units:
            yield Number(word, False, set(known.units[word]), _plain([Decimal(1)]))


def _number(tokens: Tokens, at: int, amount: Amount) -> Number:
    token, following = tokens[at], tokens[amount.end].text
    values, unit = _complete_range(tokens, at, amount)
    measures = {
        (dimension, value * size) for value in values for dimension, size in vocabulary().units.get(unit, ())
    }
    number = Number(
        text=tokens.text[token.start : tokens[amount.end - 1].end],
        claimed=_is_claimed(tokens, at, amount),
        meanings=_plain(values) | measures,
        bare=_plain(amount.first),
    )
    if not amount.first or re.fullmatch(r"\d+(?:[ /-]\d+)+", token.text):
        number.parts = _plain(parts(token.text))
    timed = following in words("morning") or following in words("evening")
    if re.fullmatch(CLOCK, token.text.replace(".", ":") + (":00" if timed and token.text.isdigit() else "")):
        clock = _clock(token.text, following)
        number.meanings = clock.meanings if timed else number.meanings | clock.meanings
        number.bare |= clock.bare
    hedged = tokens[at - 1].text == "~" or any(tokens[at - back].text in words("hedges") for back in (1, 2))
    if tokens.after(at, 2).lstrip("'")[:1] == "s" and re.fullmatch(r"\d{3}0", token.text):
        number.ranges = [(values[0] - 1, values[0] + 10)]  # the 1970s
    elif (hedged or (token.figure and amount.end > at + 1)) and not re.fullmatch(
        r"(?:19|20)\d\d", token.text
    ):
        number.ranges = [_rounding(value, hedged) for value in values]
    return number


def _complete_range(tokens: Tokens, at: int, amount: Amount) -> tuple[list[Decimal], str]:
    """The values and the unit, with what they borrow in `2 to 3 weeks`, `2-3 million` and `2019-20`."""
    values, following = amount.values, tokens[amount.end].text
    if (year := re.fullmatch(r"(\d\d)\d\d[-/]", tokens.before(at, 5))) and len(tokens[at].text) == 2:
        values = [*values, *(int(year[1]) * 100 + value for value in values)]
    linked = following in words("ranges")
    upper = tokens.amount(amount.end + linked) if linked or tokens.after(amount.end - 1) == "-" else None
    if upper is None:
        return values, following
    scale = vocabulary().scales.get(tokens[upper.end - 1].text, 1)
    return [*values, *(value * scale for value in values)], tokens[upper.end].text


def _is_claimed(tokens: Tokens, at: int, amount: Amount) -> bool:
    value, following = max(amount.values, default=0), tokens[amount.end].text
    if value < 1000 and following in words("counts"):
        return False
    listed = tokens[at - 1].text in words("ranges") and tokens[at - 2].figure  # `steps 7 and 8`
    label = tokens[at - 3 if listed else at - 1].text
    if value < _LAST_LABEL and label in words("labels") and following not in vocabulary().units:
        return False
    if tokens[at].figure:
        return not _NAME.search(tokens.before(at, 20)) and tokens[at].text + following not in ("2d", "3d")
    units = vocabulary().checked.get(tokens[at].text)
    return units is not None and value > 1 and (value >= _FIRST_PLAIN_NUMERAL or following in units)


def _clock(text: str, following: str) -> Number:
    hour, minute, *_ = [*parts(text), Decimal(0)]
    if following in words("evening"):
        hours = [hour % 12 + 12]
    elif following in words("morning"):
        hours = [hour % 12]
    else:
        hours = [hour, hour + 12] if 0 < hour < 12 and not text.startswith("0") else [hour % 24]
    bare = _plain([] if minute else [*hours, hour % 12 or hour])
    return Number(text, True, {("clock", 60 * hour + minute) for hour in hours}, bare)


def _date(text: str) -> Iterator[Number]:
    """The year and the day. The month is left to the judge, since another text may have its name."""
    first, second, last = parts(text)
    if first > 999:
        years, days = [first], [last]
    else:
        years = [last] if last > 999 else [last, last + 1900, last + 2000]
        days = [max(first, second)] if max(first, second) > 12 else [first, second]
    yield Number(text, True, _plain(years))
    yield Number(text, True, _plain(days))
    yield Number(text, False, bare=_plain([first, second, last]))


def _rounding(value: Decimal, hedged: bool) -> tuple[Decimal, Decimal]:
    last_place = Decimal(10) ** int(value.normalize().as_tuple().exponent)
    slack = min(last_place, value * _WIDEST_ROUNDING) if hedged else min(last_place / 2, value / 20)
    return value - slack, value + slack


def _plain(values: Iterable[Decimal]) -> set[Quantity]:
    return {("", value) for value in values}
