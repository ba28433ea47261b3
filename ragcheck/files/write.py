"""Writes that leave either the old file or the new one, whenever the process dies."""

import os
import shutil
import uuid
from pathlib import Path

from ragcheck.errors import RagcheckError


def write_atomically(path: Path, text: str, *, durable: bool = True) -> None:
    """Unless `durable`, it does not wait for the disk, and a power cut may lose the file."""
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name}.{uuid.uuid4().hex}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8", errors="replace", newline="") as file:
                file.write(text)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RagcheckError(f"Cannot write {path}: {error.strerror}.") from error


def refuse_foreign_file(path: Path, signature: str) -> None:
    """Stops unless `path` is absent or has `signature` near its start, as ragcheck's own files do."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as file:
            if signature.encode() in file.read(4096):
                return
    raise RagcheckError(f"{path} exists and ragcheck did not make it. Move it, or choose another path.")


def make_ignored_folder(path: Path) -> None:
    """Creates a folder that keeps itself out of git. One that already holds files is left as it is."""
    if not path.is_dir() or not any(path.iterdir()):
        write_atomically(path / ".gitignore", "*\n")
