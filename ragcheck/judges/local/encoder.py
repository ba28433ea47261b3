"""Runs one built model on one text at a time.

Batches gain nothing on a CPU, and without them no text can change another's score.
"""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Floats = NDArray[np.float32]
Tokens = Sequence[int]

_SURROGATE = re.compile("[\ud800-\udfff]")


class Vocabulary:
    def __init__(self, folder: Path) -> None:
        tokenizer = Tokenizer.from_file(folder / "tokenizer.json")
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()
        self._start, *self._between, self._end = self._tokenizer.encode(("", "")).ids

    def tokens(self, text: str) -> tuple[int, ...]:
        """At least one: text that leaves none, such as a zero-width space, reads as a full stop."""
        readable = _SURROGATE.sub(" ", text)
        encoding = self._tokenizer.encode(readable, add_special_tokens=False, encode_special_tokens=True)
        return tuple(encoding.ids) or self.tokens(".")

    def joined(self, first: Tokens, second: Tokens | None = None) -> list[int]:
        return [self._start, *first, *([] if second is None else [*self._between, *second]), self._end]


class Encoded(NamedTuple):
    states: Floats
    """A row for each token."""
    logits: Floats


class Encoder:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._words = folder / "words.f16"
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        self._session = onnxruntime.InferenceSession(folder / "graph.onnx", options, ["CPUExecutionProvider"])
        self._row_bytes = 2 * self._session.get_inputs()[0].shape[-1]
        self._options = onnxruntime.RunOptions()
        self._options.log_severity_level = 4  # failures are raised; a stop is not one to print

    def vectors(self, tokens: Tokens) -> Floats:
        """What the tokens mean out of context. Read, not mapped: mapped tables would take 1 GB of memory."""
        rows = []
        with self._words.open("rb", buffering=0) as table:
            for token in tokens:
                table.seek(token * self._row_bytes)
                rows.append(table.read(self._row_bytes))
        return np.frombuffer(b"".join(rows), np.float16).reshape(-1, self._row_bytes // 2).astype(np.float32)

    def run(self, first: Tokens, second: Tokens | None = None) -> Encoded:
        words = self.vectors(self.vocabulary.joined(first, second))
        states, *logits = self._session.run(None, {"words": words[None]}, self._options)
        return Encoded(states[0], np.ravel(logits))

    def stop(self) -> None:
        """Makes every run, now or later, raise."""
        self._options.terminate = True
