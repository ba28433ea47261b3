"""Finds or downloads a checkpoint, and builds it into the user's cache once."""

import hashlib
import logging
import os
import shutil
from pathlib import Path

from filelock import FileLock

from ragcheck.errors import RagcheckError
from ragcheck.judges.local.checkpoints import Checkpoint

log = logging.getLogger(__name__)

FILES = ("config.json", "tokenizer.json", "model.safetensors")


def cache_folder() -> Path:
    if chosen := os.environ.get("RAGCHECK_MODELS"):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ragcheck" / "models"


def built(checkpoint: Checkpoint, models_dir: Path | None) -> Path:
    """The folder of the built model. It appears only when whole, and no network is used once it has."""
    name = f"{checkpoint.role}-{checkpoint.build_id}"
    folder = cache_folder() / name
    for ready in ([models_dir / name] if models_dir else []) + [folder]:
        if ready.is_dir():
            return ready
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_suffix(".lock")):
            if not folder.is_dir():
                _build(checkpoint, models_dir, folder)
    except OSError as error:
        raise RagcheckError(
            f"Cannot build the local judge's models in {folder.parent}: {error}. "
            "RAGCHECK_MODELS chooses another folder."
        ) from error
    return folder


def _build(checkpoint: Checkpoint, models_dir: Path | None, folder: Path) -> None:
    from ragcheck.judges.local.convert import convert

    log.info("Preparing %s for the local judge. This happens once.", checkpoint.repo)
    source = _in_folder(checkpoint, models_dir) if models_dir else download(checkpoint)
    with (source / "model.safetensors").open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != checkpoint.sha256:
            raise RagcheckError(
                f"{file.name} is damaged, or is not revision {checkpoint.revision} of {checkpoint.repo}. "
                "Delete it and download it again."
            )
    draft = folder.with_suffix(".draft")
    draft.mkdir(exist_ok=True)
    try:
        convert(source, checkpoint.adapter, draft)
        draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _in_folder(checkpoint: Checkpoint, models_dir: Path) -> Path:
    source = models_dir / checkpoint.name
    for name in FILES:
        if not (source / name).is_file():
            raise RagcheckError(
                f"`judge.models_dir` lacks {source / name}. Fetch it with: hf download {checkpoint.repo} "
                f"{' '.join(FILES)} --revision {checkpoint.revision} --local-dir {source}"
            )
    return source


def download(checkpoint: Checkpoint) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(checkpoint.repo, name, revision=checkpoint.revision) for name in FILES]
    except Exception as error:  # the hub lets its HTTP client's own errors through
        raise RagcheckError(
            f"Cannot download {checkpoint.repo} from huggingface.co ({type(error).__name__}). "
            "The local judge needs the network once: connect and run again, or set `judge.models_dir`."
        ) from error
    return Path(paths[0]).parent
