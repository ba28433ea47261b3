"""Reads one sentence clause by clause, so that nothing factual hides behind a courtesy or a refusal."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from ragcheck.text.citations import blank_citations
from ragcheck.text.languages import WORD_END, WORD_START, finds, fold, is_only, opens, phrases
from ragcheck.text.numbers import has_number

Role = Literal["pleasantry", "aside", "frame", "purpose", "redirect", "refusal", "claim"]
"""An aside is an offer, a lead-in or a question. A frame is `if you need more`, a purpose `to cancel`."""

_LONGEST_NON_CLAIM = 1000
_CAPTION = re.compile(r"\S{1,6}|[\x21-\u04ff]+(?: [\x21-\u04ff]+){0,2}")
"""At most three words, or six characters where words have no spaces."""
_QUOTED = re.compile(r'(?<=\S )(?:"[^"\d]*"|“[^”\d]*”|«[^»\d]*»|„[^”“\d]*[”“])')
_EDGES = re.compile(r"^[\W_]+|[^\w\u0900-\u0963]+$")
_QUESTION_MARKS = "?？؟"


class Clause(NamedTuple):
    text: str
    link: str
    """What joins it to the clause before: a group's name in `_breaks`, or nothing."""


class Speech(NamedTuple):
    """What a sentence does."""

    claims: bool = False
    refuses: bool = False
    opens_with_refusal: bool = False
    """False for `It costs $5, but I do not know the tax`, which answers in part."""
    pleasantry: bool = False


def read_sentence(sentence: str, is_step: bool = False) -> Speech:
    if len(sentence) > _LONGEST_NON_CLAIM:
        return Speech(claims=True)
    # What the answer quotes, it does not itself say: `The error reads "I cannot answer"`.
    text = _QUOTED.sub("it", fold(blank_citations(sentence))).rstrip("\"'”»)_ ")
    clauses = list(_split(text))
    roles = _assign_roles(clauses)
    if text.endswith(tuple(_QUESTION_MARKS)) and not finds("rhetorical", text.rstrip(_QUESTION_MARKS)):
        roles = _set_aside(clauses, roles, _question(clauses))
    elif text.endswith((":", "：")):
        roles = _set_aside(clauses, roles, _lead_in(clauses))
    if "refusal" in roles:
        first = roles.index("refusal")
        explained = clauses[first].link == "consequence" or clauses[0].link == "reason"
        return Speech("claim" in roles, True, explained or "claim" not in roles[:first])
    if set(roles) <= {"pleasantry"}:
        return Speech(pleasantry=True)
    if "redirect" in roles:
        return Speech(is_step or "claim" in roles or "purpose" in roles)
    return Speech("claim" in roles or "aside" not in roles)


@cache
def _breaks() -> re.Pattern[str]:
    links = {
        "contrast": "contrasts",
        "consequence": "consequences",
        "reason": "reasons",
        "and": "conjunctions",
    }
    joining = "|".join(f"(?P<{name}>{phrases(table).pattern})" for name, table in links.items())
    marks = r"(?P<comma>,(?!\d)|[，、،()])|(?P<stop>[;；：!]|:(?![\d/])| [-–] |—)"
    return re.compile(f"{marks}|{WORD_START}(?:{joining}){WORD_END}")


def _split(text: str) -> Iterator[Clause]:
    start, link = 0, ""
    for found in (*_breaks().finditer(text), None):
        if clause := _EDGES.sub("", text[start : found.start() if found else None]):
            yield Clause(clause, link)
            link = ""
        if found:
            start = found.end()
            if link in ("", "comma"):
                link = found.lastgroup or ""


def _assign_roles(clauses: list[Clause]) -> list[Role]:
    roles: list[Role] = []
    for at, clause in enumerate(clauses):
        role = _role(clause.text)
        open_ended = roles and roles[-1] not in ("claim", "pleasantry")
        if open_ended and role not in ("refusal", "aside", "redirect") and _continues(clauses[at:]):
            role = roles[-1]
        roles.append(role)
    return roles


def _role(clause: str) -> Role:
    if is_only("pleasantries", clause):
        return "pleasantry"
    refusal = finds("refusals", clause)
    if refusal and not opens("conditions", clause) and not has_number(clause[: refusal.start()]):
        return "refusal"
    if is_only("redirects", clause):
        role: Role = "redirect"
    elif opens("offers", clause):
        role = "aside"
    elif opens("frames", clause):
        role = "frame"
    elif opens("purposes", clause):
        role = "purpose"
    else:
        return "claim"
    return "claim" if _is_specific(clause) else role


def _is_specific(clause: str) -> bool:
    return has_number(clause) or bool(finds("promises", clause))


def _continues(rest: list[Clause]) -> bool:
    """Whether the first of these clauses only goes on with the one before, as its object or in a list."""
    text, link = rest[0]
    if link not in ("comma", "and"):
        return False
    if opens("subordinators", text):
        return True
    if finds("verbs", text) or (link == "comma" and has_number(text)):
        return False
    return any(clause.link == "and" or finds("alternatives", clause.text) for clause in rest)


def _question(clauses: list[Clause]) -> list[Clause]:
    """The clauses that ask. In `It is free, do you want it?`, the first does not."""
    start = next((at for at, clause in enumerate(clauses) if opens("questions", clause.text)), 0)
    return clauses[start:]


def _lead_in(clauses: list[Clause]) -> list[Clause]:
    """The clauses before a colon that only announce what follows it."""
    start = max((at for at, clause in enumerate(clauses) if clause.link != "and"), default=0)
    last = clauses[start:]
    announcing = [clause for clause in last if finds("lead_ins", clause.text)]
    if announcing or _CAPTION.fullmatch(" ".join(clause.text for clause in last)):
        return [clause for clause in last if clause in announcing or not finds("verbs", clause.text)]
    return []


def _set_aside(clauses: list[Clause], roles: list[Role], chosen: list[Clause]) -> list[Role]:
    return [
        "aside" if clause in chosen and role != "refusal" and not _is_specific(clause.text) else role
        for clause, role in zip(clauses, roles, strict=True)
    ]
