"""The `tools` check: the calls that were made against those that the case expects."""

from collections.abc import Iterator, Sequence

from ragcheck.checks.answer import same_value, show
from ragcheck.records.checks import ToolChecks
from ragcheck.records.output import ToolCall


def tool_faults(expected: Sequence[ToolCall], made: Sequence[ToolCall], rules: ToolChecks) -> Iterator[str]:
    fitting = [[i for i, call in enumerate(made) if _fits(wanted, call, rules)] for wanted in expected]
    partner: dict[int, int] = {}
    unmet = [wanted for i, wanted in enumerate(expected) if not _assign(i, fitting, partner, set())]
    spare = [call for i, call in enumerate(made) if i not in partner]
    for wanted in unmet:
        if near := next((call for call in spare if call.name == wanted.name), None):
            spare.remove(near)
            yield f"`{wanted.name}` was called with {show(near.arguments)}, expected {show(wanted.arguments)}"
        else:
            yield f"a call of `{wanted.name}` is missing"
    if rules.extra == "forbid" or not expected:
        yield from (f"unexpected call of `{call.name}`" for call in spare)
    if rules.order and not unmet and not _in_order(fitting):
        yield f"expected the order {', '.join(wanted.name for wanted in expected)}"


def _fits(wanted: ToolCall, call: ToolCall, rules: ToolChecks) -> bool:
    if wanted.name != call.name:
        return False
    if not rules.arguments or wanted.arguments in (None, {}):
        return True
    given = call.arguments
    if isinstance(wanted.arguments, dict) and isinstance(given, dict):
        given = {name: value for name, value in given.items() if name in wanted.arguments}
    return same_value(wanted.arguments, given)


def _assign(wanted: int, fitting: list[list[int]], partner: dict[int, int], tried: set[int]) -> bool:
    """Bipartite matching, so that a loose expectation cannot use up the only call that fits a strict one."""
    for call in sorted(fitting[wanted], key=partner.__contains__):
        if call not in tried:
            tried.add(call)
            if call not in partner or _assign(partner[call], fitting, partner, tried):
                partner[call] = wanted
                return True
    return False


def _in_order(fitting: list[list[int]]) -> bool:
    position = -1
    for calls in fitting:
        later = [call for call in calls if call > position]
        if not later:
            return False
        position = later[0]
    return True
