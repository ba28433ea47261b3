"""The files that `init` gives a project: a config for the dataset that it has, or starter cases."""

import logging
import os
import re
from collections.abc import Sequence
from pathlib import Path

import yaml

from ragcheck.errors import RagcheckError
from ragcheck.golden.find import data_files
from ragcheck.golden.load import load_dataset
from ragcheck.golden.rows import NotADataset
from ragcheck.records.case import Case
from ragcheck.records.metrics import DEFAULT_METRICS, METRICS

STARTER_CASES = "golden/cases.yaml"
STARTER_PIPELINE = "ragcheck_pipeline.py"

_TEMPLATES = Path(__file__).with_name("templates")
_TELLING_NAME = re.compile(
    r"gold|eval|case|question|test.?set|dataset|truth|(?<![a-z])qn?a(?![a-z])", re.IGNORECASE
)
_MOST_FILES_TRIED = 300
_LARGEST_TRIED = 64 * 1024 * 1024

log = logging.getLogger(__name__)


def starter_files(config_path: Path, dataset: Path | None) -> dict[Path, str]:
    folder = config_path.parent
    files = {}
    found = (dataset, _cases(dataset)) if dataset else _find_dataset(folder)
    if found is None:
        files[folder / STARTER_CASES] = _template("cases.yaml")
        found = (folder / STARTER_CASES, _cases(_TEMPLATES / "cases.yaml"))
    path, cases = found
    recorded = any(case.recorded and case.recorded.answer for case in cases)
    if cases and not recorded:
        files[folder / STARTER_PIPELINE] = _template("pipeline.py.txt")
    name = Path(os.path.relpath(path, folder)).as_posix()
    files[config_path] = _config(name, _metrics(cases, recorded), has_pipeline=bool(cases) and not recorded)
    return files


def _cases(path: Path) -> tuple[Case, ...]:
    # As with a pipeline: to take an expert's lone `answer` for the system's would gate nothing.
    return load_dataset([path.name], path.parent, columns={}, has_pipeline=True).cases


def _find_dataset(folder: Path) -> tuple[Path, tuple[Case, ...]] | None:
    """The likeliest one. It has no cases if it must be mended before it can be read."""
    paths = [path for path in data_files(folder) if path.stat().st_size <= _LARGEST_TRIED]
    telling = {path for path in paths if _TELLING_NAME.search(str(path.relative_to(folder)))}
    paths.sort(key=lambda path: (path not in telling, len(path.parts)))
    found: dict[Path, tuple[Case, ...]] = {}
    faults: dict[Path, RagcheckError] = {}
    for path in paths[:_MOST_FILES_TRIED]:
        try:
            cases = _cases(path)
        except RagcheckError as error:
            if path == folder / STARTER_CASES or (path in telling and not isinstance(error, NotADataset)):
                faults[path] = error
            continue
        # Many a settings file has a key named `query` or `prompt`.
        if any(map(_has_truth, cases)) or any(case.recorded for case in cases) or path in telling:
            found[path] = cases
    if found:
        best = max(
            found, key=lambda path: (any(map(_has_truth, found[path])), path in telling, len(found[path]))
        )
        if others := [str(path) for path in (*found, *faults) if path != best]:
            log.info("Chose %s. To use others too, list them in `dataset`: %s", best, ", ".join(others[:10]))
        return best, found[best]
    for path, fault in faults.items():
        log.warning("%s looks like your dataset, but cannot be read yet:\n%s", path, fault)
        return path, ()
    return None


def _has_truth(case: Case) -> bool:
    return bool(case.reference or case.expected or case.expected_tools)


def _metrics(cases: Sequence[Case], recorded: bool) -> Sequence[str]:
    """Those that can apply. A classifier's or an agent's cases get none."""
    if not cases:
        return DEFAULT_METRICS
    inputs = {"question", "answer"}
    answerable = [case for case in cases if not case.out_of_scope]
    if any(case.reference for case in answerable):
        inputs.add("reference")
    elif all(map(_has_truth, answerable)):
        return ()
    if not recorded or any(case.recorded and case.recorded.contexts for case in answerable):
        inputs.add("contexts")
    return [metric.name for metric in METRICS.values() if metric.judged and inputs.issuperset(metric.inputs)]


def _config(dataset: str, metrics: Sequence[str], *, has_pipeline: bool) -> str:
    return _template("config.yaml.txt").format(
        dataset=yaml.safe_dump({"dataset": dataset}, allow_unicode=True).strip(),
        metrics=", ".join(metrics),
        off="" if has_pipeline else "# ",
        function=f"{Path(STARTER_PIPELINE).stem if has_pipeline else 'app.rag'}:answer",
    )


def _template(name: str) -> str:
    return (_TEMPLATES / name).read_text(encoding="utf-8")
