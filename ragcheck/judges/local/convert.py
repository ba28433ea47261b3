"""Turns a downloaded checkpoint, and our adapter for it, into what the engine runs."""

import json
import shutil
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from ragcheck.judges.local.graph import Weights, build_graph


def convert(source: Path, adapter: Path | None, target: Path) -> None:
    weights = read_weights(source, adapter)
    weights("embeddings.word_embeddings.weight").astype(np.float16).tofile(target / "words.f16")
    graph = build_graph(json.loads((source / "config.json").read_bytes()), weights)
    (target / "graph.onnx").write_bytes(graph.SerializeToString())
    shutil.copyfile(source / "tokenizer.json", target / "tokenizer.json")


def read_weights(source: Path, adapter: Path | None) -> Weights:
    """An adapter holds whole tensors, which replace the checkpoint's, and low-rank changes to others."""
    changes = {
        name: part.astype(np.float32) for name, part in (load_file(adapter) if adapter else {}).items()
    }

    def weights(name: str) -> NDArray[np.float32]:
        if name in changes:
            return changes[name]
        # Opened for each tensor, so that the pages of those already read leave memory.
        with safe_open(source / "model.safetensors", "numpy") as file:
            (stored,) = {name, f"deberta.{name}", f"roberta.{name}"}.intersection(file.keys())
            tensor = np.asarray(file.get_tensor(stored), dtype=np.float32)
        if f"{name}.up" in changes:
            tensor = tensor + changes[f"{name}.up"] @ changes[f"{name}.down"]
        return tensor

    return weights
