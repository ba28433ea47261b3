"""Fits the logistic heads: `python -m training.fit_heads DATA`. Run it after any change to an adapter."""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from ragcheck.judges.local.checkpoints import EMBEDDER, ENGLISH, FITTED, MULTILINGUAL, RERANKER, Checkpoint
from ragcheck.judges.local.evidence import Index, Reader
from ragcheck.judges.local.heads import Features
from ragcheck.judges.local.models import Models
from ragcheck.judges.local.refusal import refusal_features
from ragcheck.judges.local.relevance import answer_features, passage_features
from ragcheck.judges.local.support import measure
from training import relevance
from training.examples import Claim, Example, examples

Head = dict[str, float | list[float]]

ERROR_WEIGHT = {ENGLISH.role: 3, MULTILINGUAL.role: 2}
"""A higher weight catches more errors, and flags more good answers."""


class Point(NamedTuple):
    features: Features
    good: bool
    weight: float = 1.0


def fit(points: Sequence[Point], freedom: float) -> Head:
    names = list(points[0].features)
    columns = [
        np.array([point.features[name] for point in points]).reshape(len(points), -1) for name in names
    ]
    spreads = [column.std(axis=0).mean() or 1 for column in columns]
    model = LogisticRegression(C=freedom, max_iter=2000).fit(
        np.hstack([column / spread for column, spread in zip(columns, spreads, strict=True)]),
        [point.good for point in points],
        [point.weight for point in points],
    )
    parts = np.split(model.coef_[0].astype(float), np.cumsum([column.shape[1] for column in columns])[:-1])
    weights = {
        name: (part / spread).squeeze().round(4).tolist()
        for name, part, spread in zip(names, parts, spreads, strict=True)
    }
    return weights | {"bias": round(float(model.intercept_[0]), 4)}


def support_weight(claim: Claim, role: str) -> float:
    """Answers as models write them count most. Errors are rare among them, so each counts for several."""
    if claim.source == "ragtruth-qa":
        return 3 if claim.label == "ok" else 3 * ERROR_WEIGHT[role]
    return 1 if claim.source == "written" else 0.3


def support_points(models: Models, checkpoint: Checkpoint, found: Sequence[Example]) -> Iterator[Point]:
    rng = random.Random(0)
    for claim, pair in found:
        # XQuAD is plentiful and the others are easy, so a share of them is enough.
        wanted = claim.source in ("ragtruth-qa", "written") or rng.random() < 0.3
        if wanted and (pair.english or checkpoint == MULTILINGUAL):
            yield Point(
                measure(models, checkpoint, pair)[0],
                claim.label == "ok",
                support_weight(claim, checkpoint.role),
            )


def answer_points(models: Models, reader: Reader, data: Path) -> Iterator[Point]:
    """Good answers weigh more, so that a good system's mean is well above the default threshold."""
    for match in relevance.answers(data):
        if answer := Index(reader, [match.text]):
            yield Point(
                answer_features(models[RERANKER], match.question, answer), match.fits, 3 if match.fits else 1
            )


def passage_points(models: Models, reader: Reader, data: Path) -> Iterator[Point]:
    for match in relevance.passages(data):
        features = passage_features(
            models[RERANKER], match.question, match.reference, Index(reader, [match.text])
        )
        yield Point(features, match.fits, 2 if match.fits else 1)


def refusal_points(reader: Reader) -> Iterator[Point]:
    return (Point(refusal_features(reader, answer), refuses) for answer, refuses in relevance.refusals())


def main(data: Path) -> None:
    models = Models(None)
    reader = Reader(models[EMBEDDER])
    found = list(examples(reader, data, "tune"))
    heads = {
        **{
            checkpoint.role: fit(list(support_points(models, checkpoint, found)), 0.1)
            for checkpoint in (ENGLISH, MULTILINGUAL)
        },
        "answer": fit(list(answer_points(models, reader, data)), 1),
        "passage": fit(list(passage_points(models, reader, data)), 1),
        "refusal": fit(list(refusal_points(reader)), 0.1),
    }
    lines = ",\n".join(f'  "{name}": {json.dumps(head)}' for name, head in heads.items())
    (FITTED / "heads.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
