"""Runs the checks that apply to one answer."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from ragcheck.checks.answer import show
from ragcheck.checks.expected import check_expected
from ragcheck.checks.grounding import Sources
from ragcheck.checks.shape import json_faults, length_faults
from ragcheck.checks.tools import tool_faults
from ragcheck.records.case import Case
from ragcheck.records.checks import CHECK_NAMES, CheckResult, Checks, ToolChecks
from ragcheck.records.output import Output
from ragcheck.text.citations import find_citations
from ragcheck.text.claims import find_claims
from ragcheck.text.languages import fold

_MOST_FAULTS = 5
_FOR_ANSWERS_ONLY = Checks().model_dump(include={"contains", "regex", "length", "citations"})


def run_checks(
    case: Case, output: Output, prose: str | None, shared: Checks, *, refused: bool = False
) -> tuple[CheckResult, ...]:
    """One result a name, over the shared checks and the case's own. `prose` is what `read_prose` gave."""
    if refused and case.out_of_scope:
        shared = shared.model_copy(update=_FOR_ANSWERS_ONLY)
    own = case.checks or Checks()
    sources = Sources(case.question, output.contexts or ())
    faults: dict[str, list[str]] = {}
    for checks in (shared, own):
        for name, found in _apply(checks, output, prose, sources):
            faults.setdefault(name, []).extend(islice(found, _MOST_FAULTS))
    if case.expected_tools is not None:
        rules = own.tools or shared.tools or ToolChecks()
        faults["tools"] = list(
            islice(tool_faults(case.expected_tools, output.tool_calls, rules), _MOST_FAULTS)
        )
    results = {
        name: CheckResult(name=name, passed=not found, reason="; ".join(dict.fromkeys(found)) or None)
        for name, found in faults.items()
    }
    if case.expected not in (None, {}):
        results["expected"] = check_expected(case.expected, output.answer, prose)
    return tuple(results[name] for name in CHECK_NAMES if name in results)


def _apply(
    checks: Checks, output: Output, prose: str | None, sources: Sources
) -> Iterator[tuple[str, Iterable[str]]]:
    if checks.json_checks is not None:
        yield "json", json_faults(checks.json_checks, output.answer)
    if checks.latency is not None:
        yield "latency", _latency_faults(output.seconds, checks.latency)
    for name, found in _apply_to_prose(checks, prose or "", sources):
        yield name, ["the answer has no text in `answer_field`"] if prose is None else found


def _apply_to_prose(checks: Checks, prose: str, sources: Sources) -> Iterator[tuple[str, Iterable[str]]]:
    folded = fold(prose) if checks.contains or checks.not_contains else ""
    if checks.contains:
        yield "contains", (f"lacks {show(text)}" for text in checks.contains if fold(text) not in folded)
    if checks.not_contains:
        yield (
            "not_contains",
            (f"contains {show(text)}" for text in checks.not_contains if fold(text) in folded),
        )
    if checks.regex:
        yield "regex", (f"no match for `{regex}`" for regex in checks.regex if not re.search(regex, prose))
    if checks.length:
        yield "length", length_faults("the answer", len(prose.strip()), checks.length)
    if checks.citations:
        yield "citations", _citation_faults(prose, sources)
    if checks.numbers:
        sentences = (span.of(prose) for span in find_claims(prose))
        unknown = (number for sentence in sentences for number in sources.unknown_numbers(sentence))
        yield "numbers", (f"{show(number)} is in no passage" for number in unknown)
    if checks.scripts:
        mixed = sources.unknown_words(prose)
        yield "scripts", (f"{show(word)} mixes Latin and Cyrillic letters" for word in mixed)


def _citation_faults(prose: str, sources: Sources) -> Iterator[str]:
    cited = [citation for citation in find_citations(prose) if citation.certain or sources.holds(citation)]
    if not cited:
        yield "the answer cites no source"
    for citation in cited:
        if not sources.holds(citation):
            yield f"cites {show(citation.target)}, which was not retrieved"


def _latency_faults(seconds: float | None, limit: float) -> Iterator[str]:
    if seconds is None:
        yield "no time was measured for this answer"
    elif seconds > limit:
        yield f"took {seconds:.3f} s, over the limit of {limit:g} s"
