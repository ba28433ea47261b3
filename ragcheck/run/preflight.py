"""What can be known to be wrong before any paid call."""

from collections.abc import Iterator
from difflib import get_close_matches

from ragcheck.errors import RagcheckError
from ragcheck.gate.rules import ALL_CHECKS
from ragcheck.golden.advice import warnings_for
from ragcheck.judges.family import same_family
from ragcheck.records.metrics import CHECK_PREFIX, METRICS
from ragcheck.run.suite import Suite
from ragcheck.scoring.situation import not_for


def refuse_hopeless(suite: Suite, *, narrowed: bool) -> None:
    if problem := next(_problems(suite, narrowed), None):
        raise RagcheckError(f"{suite.config_path}: {problem}")


def _problems(suite: Suite, narrowed: bool) -> Iterator[str]:
    config = suite.config
    columns = f"The dataset's columns: {', '.join(suite.dataset.columns_found)}."
    recorded = [case.recorded for case in suite.cases if case.recorded]
    if config.pipeline is None and not recorded:
        yield f"there is nothing to judge. Add a `pipeline`, or a column of recorded answers. {columns}"
    if suite.dimensions and suite.judge.engine == "local":
        yield "a rubric needs an LLM judge. Set `judge.model`, or remove the rubric."

    names = {*METRICS, *suite.dimensions, ALL_CHECKS}
    for name in config.thresholds:
        if name not in names and not name.startswith(CHECK_PREFIX):
            yield f"`thresholds.{name}` names no metric or rubric dimension.{_hint(name, names)}"
    categories = {case.category for case in suite.cases}
    for name in config.categories.keys() - categories:
        if hint := _hint(name, categories - config.categories.keys()):
            yield f"`categories.{name}` names no case's category.{hint}"
    if narrowed:
        return

    gating = [case for case in suite.cases if not case.known_failure]
    if not gating:
        yield "every case is a known failure, so there is nothing to gate."
    way_out = f"or leave the metric out of `metrics`. {columns}"
    for name in config.metrics:
        reasons = [not_for(case, name) for case in gating]
        if all(reasons):
            why = " or ".join(sorted({reason.reason for reason in reasons if reason}))
            yield f"{name} can apply to no case ({why}). Add what it needs, {way_out}"
        if (
            config.pipeline is None
            and "contexts" in METRICS[name].inputs
            and all(o.contexts is None for o in recorded)
        ):
            yield f"{name} needs a `contexts` column of retrieved passages. Add it, {way_out}"


def warnings(suite: Suite) -> Iterator[str]:
    config = suite.config
    yield from warnings_for(suite.cases)
    for name in sorted(config.categories.keys() - {case.category for case in suite.cases}):
        yield f"No case is in the category {name}, so its contract gates nothing."
    for name, threshold in config.thresholds.items():
        if threshold and name in METRICS and METRICS[name].judged and name not in config.metrics:
            yield f"{name} has a threshold but is not in `metrics`, so it is not scored."
    judge, pipeline = suite.judge, config.pipeline
    if (
        judge.engine != "local"
        and judge.model
        and pipeline
        and pipeline.model
        and same_family(judge.model, pipeline.model)
    ):
        yield (
            f"The judge ({judge.model}) is of the same family as the pipeline's model ({pipeline.model}), "
            "and models tend to favour their own writing."
        )


def _hint(name: str, names: set[str]) -> str:
    near = get_close_matches(name.casefold(), names, n=1, cutoff=0.75)
    return f" Did you mean `{near[0]}`?" if near else ""
