"""Loads each model when it is first needed, for all threads."""

import threading
from concurrent.futures import CancelledError, Future
from pathlib import Path

from ragcheck.errors import RagcheckError
from ragcheck.judges.local.checkpoints import EMBEDDER, RERANKER, Checkpoint
from ragcheck.judges.local.encoder import Encoder, Vocabulary
from ragcheck.judges.local.store import built


class Models:
    def __init__(self, models_dir: Path | None) -> None:
        self._models_dir = models_dir
        self._encoders: dict[Checkpoint, Future[Encoder]] = {}
        self._stopped = False
        self._listing = threading.Lock()
        self._loading = threading.Lock()

    def __getitem__(self, checkpoint: Checkpoint) -> Encoder:
        with self._listing:
            if self._stopped:
                raise CancelledError
            if checkpoint not in self._encoders:
                self._encoders[checkpoint] = Future()
                # A daemon, so that Ctrl-C does not wait for a download.
                threading.Thread(target=self._deliver, args=(checkpoint,), daemon=True).start()
        return self._encoders[checkpoint].result()

    def stop(self) -> None:
        """Whatever waits for a model or runs one ends at once, with an exception."""
        with self._listing:
            self._stopped = True
            for future in self._encoders.values():
                if not future.cancel() and not future.exception():
                    future.result().stop()

    def _deliver(self, checkpoint: Checkpoint) -> None:
        future = self._encoders[checkpoint]
        try:
            encoder = self._load(checkpoint)
        except Exception as error:
            if future.set_running_or_notify_cancel():
                future.set_exception(error)
        else:
            if future.set_running_or_notify_cancel():
                future.set_result(encoder)

    def _load(self, checkpoint: Checkpoint) -> Encoder:
        # These two have the same vocabulary, which takes 300 MB.
        shared = self[EMBEDDER].vocabulary if checkpoint == RERANKER else None
        with self._loading:  # one at a time keeps the peak of memory low
            folder = built(checkpoint, self._models_dir)
            try:
                return Encoder(folder, shared or Vocabulary(folder))
            except Exception as error:  # neither library has a base class for its errors
                raise RagcheckError(
                    f"Cannot load the model in {folder}: {error}. Delete that folder and it is built again."
                ) from error
