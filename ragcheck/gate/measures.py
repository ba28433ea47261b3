"""Each metric's and check's mean, and its comparison with the baseline."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from ragcheck.gate import noise
from ragcheck.gate.rules import Rules
from ragcheck.gate.standing import Standing, majority
from ragcheck.records.figures import misses
from ragcheck.records.metrics import CHECK_PREFIX, METRICS, SOURCE_METRICS, TOLERANCE, metric_named
from ragcheck.records.result import Change

SAMPLES = 3
"""How many samples a second look, or a baseline that varies, rests on."""
ALPHA = 0.006
"""The chance that noise alone fails the comparison, shared among the metrics that moved."""
LOOK_AGAIN_BELOW = 0.15
NEGLIGIBLE = 0.02
"""A fall of a mean up to this share of its scale never blocks, however sure it is."""


@dataclass(frozen=True)
class Measure:
    """A metric or a check's pass rate, over the cases that gate."""

    name: str
    counted: Sequence[Standing]
    lost: Sequence[Standing]
    """The cases that have no score because of an error. A tolerated one is counted too."""
    rules: Rules

    @property
    def errors(self) -> int:
        return len(self.lost)

    @cached_property
    def undecided(self) -> int:
        return sum(not standing.decided for standing in self.lost)

    @property
    def scored(self) -> int:
        return sum(self.name not in standing.unscored for standing in self.counted)

    @property
    def is_check(self) -> bool:
        return self.name.startswith(CHECK_PREFIX)

    @property
    def scale(self) -> float:
        return metric_named(self.name).scale

    @property
    def threshold(self) -> float | None:
        return self.rules.threshold(self.name)

    @property
    def binds_each_case(self) -> bool:
        """A check that allows no failure is no mean, so a suspect's extra samples count."""
        return self.is_check and self.threshold == 1

    @cached_property
    def depth(self) -> int:
        """The samples that every case has. Those that only suspects got would bias the mean upward."""
        return min((len(s.now) for s in self.counted if s.error is None), default=1)

    def value(self, standing: Standing) -> float:
        return fmean(standing.values[self.name][: self.depth])

    def value_before(self, standing: Standing) -> float | None:
        row = standing.values_before.get(self.name)
        return fmean(row) if row else None

    def level(self, standing: Standing) -> float:
        """What the case adds to the mean. A check passes or fails by majority."""
        if not self.is_check:
            return self.value(standing)
        return float(majority(standing.values[self.name][: None if self.binds_each_case else self.depth]))

    @cached_property
    def levels(self) -> list[float]:
        return [self.level(standing) for standing in self.counted]

    @cached_property
    def mean(self) -> float | None:
        return fmean(self.levels) if self.levels else None

    @cached_property
    def mean_before(self) -> float | None:
        rows = [row for s in self.counted if (row := s.values_before.get(self.name))]
        return fmean(majority(row) if self.is_check else fmean(row) for row in rows) if rows else None

    @cached_property
    def below_threshold(self) -> bool:
        """True only if it would be so even had every unscored case been perfect: an outage is no fall."""
        at_best = self.levels + [self.scale] * self.undecided
        return bool(at_best) and misses(fmean(at_best), self.threshold)

    @property
    def near_threshold(self) -> bool:
        if self.mean is None or self.threshold is None or self.is_check or len(self.levels) < 2:
            return False
        return abs(self.mean - self.threshold) < noise.margin(self.levels)

    @cached_property
    def pairs(self) -> list[tuple[float, float]]:
        """Before and now, as shares of the scale."""
        scale = self.scale
        both = ((self.value_before(standing), standing) for standing in self.counted)
        return [(before / scale, self.value(s) / scale) for before, s in both if before is not None]

    @cached_property
    def differences(self) -> list[float]:
        return [now - before for before, now in self.pairs]

    @cached_property
    def moves(self) -> list[float]:
        return noise.weighted_differences(self.pairs)

    @cached_property
    def p(self) -> float:
        return noise.chance_of_fall(self.moves)

    @cached_property
    def fall(self) -> float:
        return -fmean(self.differences) if self.differences else 0.0

    @property
    def beyond_max_drop(self) -> bool:
        """True only if it would be so even had every unscored case stayed as it was."""
        return self.fall * len(self.pairs) > (self.rules.max_drop + TOLERANCE) * (
            len(self.pairs) + self.undecided
        )

    def worse(self, alpha: float) -> bool:
        return self.beyond_max_drop or (self.fall > NEGLIGIBLE and self.p < alpha)

    def better(self, alpha: float) -> bool:
        if -self.fall > self.rules.max_drop + TOLERANCE:
            return True
        return -self.fall > NEGLIGIBLE and noise.chance_of_fall([-move for move in self.moves]) < alpha

    @property
    def newly_below_threshold(self) -> bool:
        return self.below_threshold and not misses(self.mean_before, self.threshold)

    def change(self, alpha: float) -> Change | None:
        if not self.pairs:
            return None
        margin = noise.margin(self.differences) if self.moves else 0.0
        return Change(
            mean=-self.fall * self.scale + 0.0,
            low=max(-self.fall - margin, -1) * self.scale + 0.0,
            high=min(-self.fall + margin, 1) * self.scale + 0.0,
            p=self.p,
            cases=len(self.pairs),
            detectable=self._detectable(alpha) * self.scale,
            direction=(
                "same"
                if not self.moves
                else "worse"
                if self.worse(alpha)
                else "better"
                if self.better(alpha)
                else "noise"
            ),
        )

    def _detectable(self, alpha: float) -> float:
        if self.is_check or self.name in ("answer_rate", "refusal_rate"):  # one case that breaks is enough
            return 1 / len(self.pairs)
        if 0.5 ** len(self.pairs) >= alpha:  # even a fall in every case could be chance
            return self.rules.max_drop
        repeats = [row for s in self.counted if len(row := s.values_before.get(self.name, ())) > 1]
        if repeats:
            spread = fmean(map(noise.variance, repeats)) / self.scale**2
            error = math.sqrt(2 * spread / SAMPLES / len(self.pairs))
        else:
            error = noise.standard_error(self.differences)
        return min(max(noise.detectable_fall(error, alpha), NEGLIGIBLE), self.rules.max_drop)


def measures(gating: Sequence[Standing], rules: Rules) -> list[Measure]:
    found = {name for standing in gating for name in (*standing.values, *standing.unscored)}
    held = {name for s in gating if s.case.sources for name in SOURCE_METRICS if name in s.values_before}
    names = sorted(found | held | set(rules.required), key=_table_order)
    unanswered = [standing for standing in gating if standing.now[0].answer is None]
    return [
        Measure(
            name,
            [standing for standing in gating if name in standing.values],
            unanswered if name.startswith(CHECK_PREFIX) else [s for s in gating if name in s.unscored],
            rules,
        )
        for name in names
    ]


def alpha_for_each(all_measures: Sequence[Measure]) -> float:
    return ALPHA / max(1, sum(bool(measure.moves) for measure in all_measures))


def _table_order(name: str) -> tuple[int, bool, str]:
    return list(METRICS).index(name) if name in METRICS else len(METRICS), name.startswith(CHECK_PREFIX), name
