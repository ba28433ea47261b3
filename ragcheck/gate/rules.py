"""The part of the config that the verdict depends on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ragcheck.config.project import DEFAULT_MAX_DROP, Config
from ragcheck.records.metrics import CHECK_PREFIX, SOURCE_METRICS, metric_named

ALL_CHECKS = "checks"


@dataclass(frozen=True, kw_only=True)
class Rules:
    thresholds: Mapping[str, float | None] = field(default_factory=dict)
    categories: Mapping[str, float] = field(default_factory=dict)
    max_drop: float = DEFAULT_MAX_DROP
    max_errors: int = 0
    required: tuple[str, ...] = ()
    """Metrics that must have a score for the run to pass."""
    inherited: frozenset[tuple[str, str]] = frozenset()
    """The rules that the base already misses, each with its subject."""

    @classmethod
    def of(cls, config: Config) -> "Rules":
        return cls(
            thresholds=config.thresholds,
            categories=config.categories,
            max_drop=config.max_drop,
            max_errors=config.max_errors,
            required=(*config.metrics, *(name for name in SOURCE_METRICS if config.thresholds.get(name))),
        )

    def threshold(self, name: str) -> float | None:
        if name in self.thresholds:
            return self.thresholds[name]
        if name == ALL_CHECKS or name.startswith(CHECK_PREFIX):
            return self.thresholds.get(ALL_CHECKS, 1.0)
        return metric_named(name).threshold

    def tightened_by(self, other: "Rules") -> "Rules":
        """The stricter of the two on every point."""
        both = (self, other)
        return Rules(
            thresholds={
                name: max(
                    (value for rules in both if (value := rules.threshold(name)) is not None), default=None
                )
                for name in {*self.thresholds, *other.thresholds}
            },
            categories={
                name: max(rules.categories.get(name, 0) for rules in both)
                for name in {*self.categories, *other.categories}
            },
            max_drop=min(self.max_drop, other.max_drop),
            max_errors=min(self.max_errors, other.max_errors),
            required=other.required,
        )
