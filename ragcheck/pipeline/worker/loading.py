"""Finds the object that `pipeline.python` names."""

from __future__ import annotations

import importlib
import importlib.util
import inspect
import sys
from pathlib import Path
from types import ModuleType
from typing import Any

from .faults import Fault


def load(target: str, folder: Path) -> Any:
    place, _, attributes = target.rpartition(":")
    sys.path.insert(0, str(folder))
    if (folder / "src").is_dir():
        sys.path.append(str(folder / "src"))
    found: Any = _import_file(folder, place) if place.endswith(".py") else importlib.import_module(place)
    for name in attributes.split("."):
        found = getattr(found, name)
    return found() if inspect.isclass(found) else found


def _import_file(folder: Path, place: str) -> ModuleType:
    """As part of its package if it is in one, else as a script that can import its neighbours."""
    file = (folder / place).resolve()
    if not file.is_file():
        raise Fault(f"there is no file {file}")
    root = next(parent for parent in file.parents if not (parent / "__init__.py").exists())
    sys.path.insert(0, str(root))
    if root != file.parent:
        sys.path.append(str(file.parent))
        return importlib.import_module(".".join(file.relative_to(root).with_suffix("").parts))
    spec = importlib.util.spec_from_file_location(file.stem, file)
    assert spec and spec.loader  # noqa: PT018
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(file.stem, module)
    spec.loader.exec_module(module)
    return module
