"""Where a config's files lie."""

from pathlib import Path

from ragcheck.config.names import CACHE_FOLDER
from ragcheck.config.project import Config


def baseline_path(config_path: Path, config: Config) -> Path:
    return config_path.parent / (config.baseline or f"{config_path.stem}.baseline.json")


def cache_path(config_path: Path) -> Path:
    return config_path.parent / CACHE_FOLDER
