"""What can be known to be wrong before any paid call."""

from collections.abc import Iterator

from ragcheck.config.validation import did_you_mean, suggestion
from ragcheck.errors import RagcheckError
from ragcheck.gate.rules import ALL_CHECKS
from ragcheck.golden.advice import warnings_for
from ragcheck.judges.family import same_family
from ragcheck.records.metrics import CHECK_PREFIX, METRICS, metric_named
from ragcheck.records.rubric import DEFAULT_DIMENSIONS
from ragcheck.run.suite import Suite
from ragcheck.scoring.situation import not_for


def refuse_hopeless(suite: Suite, *, narrowed: bool) -> None:
    if problems := [*_config_problems(suite), *_dataset_problems(suite, narrowed)]:
        raise RagcheckError("\n".join(f"{suite.config_path}: {problem}" for problem in problems))


def _config_problems(suite: Suite) -> Iterator[str]:
    config = suite.config
    if suite.dimensions and suite.judge.engine == "local":
        yield "a rubric needs an LLM judge. Set `judge.model`, or remove the rubric."
    names = (*METRICS, *sorted(suite.dimensions), ALL_CHECKS)
    for name in config.thresholds:
        if name not in (*names, *DEFAULT_DIMENSIONS) and not name.startswith(CHECK_PREFIX):
            yield f"`thresholds.{name}` names no metric or rubric dimension. {suggestion(name, names)}"
    categories = {case.category for case in suite.cases}
    for name in sorted(config.categories.keys() - categories):
        if hint := did_you_mean(name, categories - config.categories.keys(), cutoff=0.75):
            yield f"`categories.{name}` names no case's category. {hint}"


def _dataset_problems(suite: Suite, narrowed: bool) -> Iterator[str]:
    config = suite.config
    columns = f"The dataset's columns: {', '.join(suite.dataset.columns_found)}."
    way_out = f"or change `metrics`. {columns}"
    if config.pipeline is None:
        recorded = [case.recorded for case in suite.cases if case.recorded]
        needy = ", ".join(name for name in config.metrics if "contexts" in METRICS[name].inputs)
        if not recorded:
            yield f"there is nothing to judge. Add a `pipeline`, or a column of recorded answers. {columns}"
        elif needy and all(output.contexts is None for output in recorded):
            yield f"no column holds the retrieved passages for {needy}. Add `contexts`, {way_out}"
    if narrowed:
        return

    gating = [case for case in suite.cases if not case.known_failure]
    if not gating:
        yield "every case is a known failure, so there is nothing to gate."
        return
    unfit = {name: {not_for(case, name) for case in gating} for name in config.metrics}
    if idle := [name for name, outcomes in unfit.items() if None not in outcomes]:
        why = " or ".join(sorted({outcome.reason for name in idle for outcome in unfit[name] if outcome}))
        yield f"{' and '.join(idle)} can apply to no case ({why}). Add what is missing, {way_out}"


def warnings(suite: Suite) -> Iterator[str]:
    config = suite.config
    yield from warnings_for(suite.cases)
    for name in sorted(config.categories.keys() - {case.category for case in suite.cases}):
        yield f"No case is in the category {name}, so its contract gates nothing."
    scored = {*config.metrics, *suite.dimensions, ALL_CHECKS}
    for name, threshold in config.thresholds.items():
        if threshold and metric_named(name).judged and name not in scored:
            yield f"{name} has a threshold but is not in `metrics` or a `rubric`, so it is not scored."
    judge, model = suite.judge, config.pipeline and config.pipeline.model
    if judge.engine != "local" and judge.model and model and same_family(judge.model, model):
        yield (
            f"The judge ({judge.model}) is of the same family as the pipeline's model ({model}), "
            "and models tend to favour their own writing."
        )
