"""A config with the cases that it names."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ragcheck.checks.schema import inline_schema
from ragcheck.config.load import load_config
from ragcheck.config.names import DEFAULT_CONFIG
from ragcheck.config.paths import baseline_path
from ragcheck.config.project import Config
from ragcheck.config.validation import did_you_mean
from ragcheck.errors import RagcheckError
from ragcheck.files.git import path_in_repository
from ragcheck.golden.load import Dataset, load_configured
from ragcheck.judges.build import identify_judge
from ragcheck.records.case import Case
from ragcheck.records.judge import NO_JUDGE, JudgeIdentity
from ragcheck.scoring.situation import judged_metrics


@dataclass(frozen=True)
class Suite:
    config_path: Path
    config: Config
    cases: tuple[Case, ...]
    dataset: Dataset

    @property
    def folder(self) -> Path:
        return self.config_path.parent

    @property
    def baseline_path(self) -> Path:
        return baseline_path(self.config_path, self.config)

    @cached_property
    def dimensions(self) -> set[str]:
        return {*self.config.rubric, *(name for case in self.cases for name in case.rubric)}

    @cached_property
    def judge(self) -> JudgeIdentity:
        return (
            identify_judge(self.config.judge) if judged_metrics(self.config) or self.dimensions else NO_JUDGE
        )

    @cached_property
    def name(self) -> str:
        return path_in_repository(self.config_path)

    @property
    def record_command(self) -> str:
        return shlex.join(
            ["ragcheck", "baseline", *(["-c", self.name] if self.name != DEFAULT_CONFIG else [])]
        )

    def select(self, ids: Sequence[str]) -> tuple[Case, ...]:
        """The cases that `--only` names; all of them without it."""
        known = {case.id for case in self.cases}
        if unknown := [case_id for case_id in ids if case_id not in known]:
            hint = did_you_mean(unknown[0], known) or "`ragcheck validate --json` lists the ids."
            raise RagcheckError(f"--only: no case has the id `{unknown[0]}`. {hint}")
        wanted = set(ids) or known
        return tuple(case for case in self.cases if case.id in wanted)


def load_suite(config_path: Path) -> Suite:
    return suite_of(config_path, load_config(config_path), config_path.parent.joinpath)


def suite_of(config_path: Path, config: Config, locate: Callable[[str], Path]) -> Suite:
    """`locate` turns a schema's path into one on disk, fetching the file if need be."""
    locate = cache(locate)
    config = with_schemas(config, locate)
    dataset = load_configured(config_path, config)
    cases = tuple(
        case.model_copy(update={"checks": inline_schema(case.checks, locate)}) if case.checks else case
        for case in dataset.cases
    )
    spellings = {case.category.casefold(): case.category for case in cases}
    contracts = {spellings.get(name.casefold(), name): share for name, share in config.categories.items()}
    return Suite(config_path, config.model_copy(update={"categories": contracts}), cases, dataset)


def with_schemas(config: Config, locate: Callable[[str], Path]) -> Config:
    return config.model_copy(update={"checks": inline_schema(config.checks, locate)})
