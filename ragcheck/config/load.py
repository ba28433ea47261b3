"""Reads `ragcheck.yaml`."""

import re
from collections.abc import Iterator
from pathlib import Path

from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.config.project import Config
from ragcheck.config.spelling import usual_category
from ragcheck.config.validation import did_you_mean, suggestion, validated
from ragcheck.errors import RagcheckError
from ragcheck.files.read import YAML_SUFFIXES, read_tree, read_trees
from ragcheck.files.tree import Mapping, typed
from ragcheck.records.checks import CHECK_NAMES
from ragcheck.records.metrics import CHECK_PREFIX, METRICS

_SHARES = (*METRICS, "checks", *(CHECK_PREFIX + name for name in CHECK_NAMES))
"""The thresholds that run from 0 to 1."""
_LARGEST_CONFIG = 100_000
_MISSPELT = 0.85
"""A name this like a metric's is a slip. Any other may be a rubric dimension that a case brings."""
# A long run of letters and digits is a key, even where a variable could bear that name.
_VARIABLE_NAME = re.compile(r"(?!.*[^\W_]{24})[A-Za-z_]\w*")


def load_config(path: Path) -> Config:
    if not path.exists():
        raise RagcheckError(f"There is no {path}. Run `ragcheck init` to write one, or name yours with -c.")
    tree = read_tree(path)
    if not isinstance(tree, Mapping):
        raise RagcheckError(f"{path} should hold keys, at the least `dataset: golden/cases.yaml`.")
    if faults := [*_threshold_faults(tree), *_check_faults(tree), *_key_faults(tree)]:
        raise RagcheckError("\n".join(f"{path}:{line}: {cause}" for line, cause in faults))
    config = validated(Config, tree, lambda line: f"{path}:{line}" if line else str(path))
    categories = {usual_category(name): share for name, share in config.categories.items()}
    return config.model_copy(update={"categories": categories})


def is_config(path: Path) -> bool:
    """Whether a file is meant as a config, and not as a dataset. It may still have mistakes."""
    if (
        path.suffix.lower() not in YAML_SUFFIXES
        or not path.is_file()
        or path.stat().st_size > _LARGEST_CONFIG
    ):
        return False
    if path.name == DEFAULT_CONFIG:
        return True
    tree = next(read_trees(path), None)
    if not isinstance(tree, Mapping) or "dataset" not in tree:
        return False
    return not any(
        isinstance(item, dict) for value in tree.values() if isinstance(value, list) for item in value
    )


def _threshold_faults(tree: Mapping) -> Iterator[tuple[int, str]]:
    thresholds, rubric = tree.get("thresholds"), tree.get("rubric")
    if not isinstance(thresholds, Mapping):
        return
    for name, value in typed(thresholds).items():
        line = thresholds.key_lines[name]
        if isinstance(value, bool):
            yield line, f"`thresholds.{name}` should be a number, or `null` to switch it off."
        elif name in _SHARES:
            if isinstance(value, int | float) and value > 1:
                yield (
                    line,
                    f"`thresholds.{name}` runs from 0 to 1, so {value} is too high. For 85%, write 0.85.",
                )
        elif not (isinstance(rubric, dict) and name in rubric) and (
            name.startswith(CHECK_PREFIX) or did_you_mean(name, _SHARES, _MISSPELT)
        ):
            yield line, f"unknown key `thresholds.{name}`. {suggestion(name, _SHARES)}"


def _check_faults(tree: Mapping) -> Iterator[tuple[int, str]]:
    """A check that is named and left empty looks switched on."""
    checks = tree.get("checks")
    for name in ("json", "citations", "numbers", "scripts"):
        if isinstance(checks, Mapping) and checks.get(name, ...) is None:
            yield checks.key_lines[name], f"`checks.{name}` is empty. Write `true` or `false`."


def _key_faults(tree: Mapping) -> Iterator[tuple[int, str]]:
    """Catches an API key pasted in place of its variable's name, which a later error would print."""
    judge = tree.get("judge")
    for key in ("api_key_env", "embedding_api_key_env"):
        if isinstance(judge, Mapping) and judge.get(key) and not _VARIABLE_NAME.fullmatch(str(judge[key])):
            cause = (
                "takes the name of an environment variable, such as OPENAI_API_KEY, and not the key itself"
            )
            yield judge.key_lines[key], f"`judge.{key}` {cause}."
