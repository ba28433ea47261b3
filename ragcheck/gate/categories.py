"""Each category's pass rate."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ragcheck.gate.rules import Rules
from ragcheck.gate.standing import Standing
from ragcheck.records.figures import misses


@dataclass(frozen=True)
class Category:
    name: str
    members: Sequence[Standing]
    contract: float | None

    @property
    def passed(self) -> int:
        return sum(standing.passed for standing in self.members)

    @property
    def rate(self) -> float:
        return self.passed / len(self.members)

    @property
    def undecided(self) -> int:
        return sum(not standing.decided for standing in self.members)

    @property
    def rate_before(self) -> float | None:
        known = [bool(s.passed_before) for s in self.members if s.recorded]
        return fmean(known) if known else None

    @property
    def below_contract(self) -> bool:
        """True only if it would be so even had every unscored case passed."""
        return misses((self.passed + self.undecided) / len(self.members), self.contract)

    @property
    def worsened(self) -> bool:
        """The rate fell, and some case fails every time that is new or always passed. Others may be noise."""
        return misses(self.rate, self.rate_before) and any(
            s.decided and not any(s.votes) and (not s.recorded or (s.before and all(s.votes_before)))
            for s in self.members
        )


def categories(gating: Sequence[Standing], rules: Rules) -> list[Category]:
    members = defaultdict(list)
    for standing in gating:
        members[standing.case.category].append(standing)
    return [Category(name, group, rules.categories.get(name)) for name, group in members.items()]
