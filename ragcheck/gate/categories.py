"""Each category's pass rate."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ragcheck.gate.noise import chance_of_fall, weighted_differences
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

    def worse(self, alpha: float) -> bool:
        """The rate fell, by a failure that is no slip or by more than noise."""
        if not misses(self.rate, self.rate_before):
            return False
        decided = [standing for standing in self.members if standing.decided]
        steady = all(len(set(s.votes_before)) < 2 for s in decided)
        if any(not any(s.votes) and (not s.recorded or (steady and s.passed_before)) for s in decided):
            return True
        pairs = [(fmean(s.votes_before), fmean(s.votes)) for s in decided if s.before]
        return chance_of_fall(weighted_differences(pairs)) < alpha


def categories(gating: Sequence[Standing], rules: Rules) -> list[Category]:
    members = defaultdict(list)
    for standing in gating:
        members[standing.case.category].append(standing)
    return [Category(name, group, rules.categories.get(name)) for name, group in members.items()]
