"""The logistic regressions that turn what the models measure into probabilities."""

import json
import math
from collections.abc import Mapping
from functools import cache

import numpy as np

from ragcheck.judges.local.checkpoints import FITTED
from ragcheck.judges.local.encoder import Floats

Features = Mapping[str, float | Floats]


def probability(head: str, features: Features) -> float:
    weights = _heads()[head]
    logit = sum(np.multiply(weights[name], value).sum() for name, value in {**features, "bias": 1}.items())
    return round(0.5 + math.tanh(logit / 2) / 2, 4)


def credit(chance: float) -> float:
    """An LLM judge says yes or no, and thresholds are set for that: only real doubt earns a part score."""
    return min(1.0, max(0.0, (chance - 0.15) / 0.55))


@cache
def _heads() -> dict[str, dict[str, float | list[float]]]:
    return dict(json.loads((FITTED / "heads.json").read_bytes()))
