"""Sentence vectors from the multilingual embedder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from ragcheck.judges.local.checkpoints import EMBEDDER
from ragcheck.judges.local.encoder import Encoder, Floats
from ragcheck.judges.local.models import Models

WINDOW = 126
"""The most tokens that the embedder was trained to read at once."""

_models = cache(Models)


def embed(texts: Sequence[str], models_dir: Path | None) -> list[list[float]]:
    """Unit vectors, for the engines whose provider has no embeddings."""
    return [sentence_vector(_models(models_dir)[EMBEDDER], text).tolist() for text in texts]


def sentence_vector(embedder: Encoder, text: str) -> Floats:
    tokens = embedder.vocabulary.tokens(text)
    windows = (tokens[start : start + WINDOW] for start in range(0, len(tokens), WINDOW))
    return unit(np.sum([embedder.run(window).states.sum(axis=0) for window in windows], axis=0))


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True).clip(1e-9), dtype=np.float32)
