"""The disk cache: one small JSON file for each entry, so that runs can share it and a kill cannot hurt it."""

import hashlib
import json
import logging
from pathlib import Path

from pydantic import BaseModel

from ragcheck.errors import RagcheckError
from ragcheck.files.write import make_ignored_folder, write_atomically
from ragcheck.llm.reply import M
from ragcheck.llm.session import Session
from ragcheck.secrets import redact

log = logging.getLogger(__name__)


def cache_key(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._created = False
        self._writable = True

    def read(self, key: str, form: type[M], session: Session) -> M | None:
        if session.fresh:
            return None
        try:
            return form.model_validate_json(self._path(key).read_bytes())
        except (OSError, ValueError):
            return None

    def write(self, key: str, entry: BaseModel) -> None:
        if not self._writable:
            return
        try:
            if not self._created:
                make_ignored_folder(self._folder)
                self._created = True
            write_atomically(self._path(key), redact(entry.model_dump_json()), durable=False)
        except (RagcheckError, OSError) as error:
            self._writable = False
            log.warning("The judge's replies are not being cached. %s", error)

    def _path(self, key: str) -> Path:
        return self._folder / "judge" / f"{key}.json"
