"""The open models that the engine runs, pinned by revision."""

from pathlib import Path
from typing import NamedTuple

from ragcheck.records.base import digest

MAX_TOKENS = 512
BUILD_VERSION = 1
"""Raise it when a checkpoint is built differently, so that no cache serves the old build."""
FITTED = Path(__file__).parent / "fitted"
"""What the scripts in `training/` write."""


class Checkpoint(NamedTuple):
    role: str
    repo: str
    revision: str
    sha256: str
    """Of `model.safetensors`."""

    @property
    def name(self) -> str:
        return self.repo.split("/")[1]

    @property
    def adapter(self) -> Path | None:
        path = FITTED / f"{self.role}.safetensors"
        return path if path.exists() else None

    @property
    def build_id(self) -> str:
        return digest(BUILD_VERSION, self.revision, self.adapter and self.adapter.read_bytes().hex())


ENGLISH = Checkpoint(
    "english",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
)
MULTILINGUAL = Checkpoint(
    "multilingual",
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
)
RERANKER = Checkpoint(
    "reranker",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
    "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4",
)
EMBEDDER = Checkpoint(
    "embedder",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
)
CHECKPOINTS = (ENGLISH, MULTILINGUAL, RERANKER, EMBEDDER)
