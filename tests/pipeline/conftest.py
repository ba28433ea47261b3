import os
import sys
from pathlib import Path

import pytest

from ragcheck.pipeline import http, pool


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    """Short pauses, and this interpreter as the `python` on PATH."""
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(pool, "_RETRY_PAUSES", (0.01,) * len(pool._RETRY_PAUSES))
    monkeypatch.setattr(http, "_RETRY_PAUSES", (0.01,) * len(http._RETRY_PAUSES))
