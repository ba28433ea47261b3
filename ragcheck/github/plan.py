"""The action's first step: decides what to run, and what to install and cache for it."""

import os
import tempfile
from pathlib import Path
from typing import Self

from ragcheck.config.load import load_config
from ragcheck.config.paths import baseline_path, cache_path
from ragcheck.config.project import Config
from ragcheck.errors import RagcheckError
from ragcheck.files.git import path_in_repository
from ragcheck.files.write import write_atomically
from ragcheck.github import runner
from ragcheck.github.affected import changed, is_affected, own_files
from ragcheck.github.base import find_base
from ragcheck.github.inputs import Inputs
from ragcheck.github.job import Job
from ragcheck.github.scaffold import config_slug
from ragcheck.golden.load import load_configured
from ragcheck.judges.local.identity import IDENTITY
from ragcheck.judges.local.store import cache_folder
from ragcheck.records.base import Record


class Plan(Record):
    inputs: Inputs
    config: str
    """The config's path from the repository's root."""
    report: Path
    """Made for this step, so that it cannot hold an earlier result."""
    arguments: tuple[str, ...] = ()
    """Of `ragcheck`. Empty when the change is not affected, or with a `problem`."""
    problem: str | None = None

    @classmethod
    def read(cls, path: Path) -> Self:
        return cls.model_validate_json(path.read_bytes())


def make_plan(job: Job, inputs: Inputs) -> None:
    """Leaves the plan in a file, and sets the outputs that the later steps of `action.yml` read."""
    folder = Path(tempfile.mkdtemp(prefix="ragcheck-", dir=os.environ.get("RUNNER_TEMP")))
    name = path_in_repository(inputs.config)
    plan = Plan(inputs=inputs, config=name, report=folder / "report")
    try:
        plan = plan.model_copy(update={"arguments": _prepare(job, plan)})
    except RagcheckError as error:
        plan = plan.model_copy(update={"problem": str(error)})
    write_atomically(folder / "plan.json", plan.model_dump_json())
    kind = f"shard-{inputs.shard.replace('/', '-of-')}" if inputs.shard else "report"
    runner.set_outputs(
        {
            "plan": folder / "plan.json",
            "evaluate": bool(plan.arguments),
            "artifact": f"{config_slug(name)}-{kind}" if inputs.upload else None,
        }
    )


def _prepare(job: Job, plan: Plan) -> tuple[str, ...]:
    inputs, root = plan.inputs, plan.inputs.root
    if job.event == "pull_request_target":
        raise RagcheckError(
            "Use the event `pull_request`. Under `pull_request_target` the gate would either judge "
            "the base in place of the change, or run a fork's pipeline with your secrets."
        )
    config = load_config(inputs.config)
    base = find_base(job, root) if job.judges_a_change and not inputs.record_baseline else None
    own = _own_files(root / plan.config, config)
    filtered = job.event == "pull_request" and inputs.paths
    if filtered and base and own and not is_affected(root, base, inputs.paths, own):
        return ()
    shows_passages = job.private or inputs.publish_passages
    runner.set_outputs(_needs(job, plan, config, shows_passages))
    # The base's dataset is read too, and may be one that this change converts.
    needs_arrow = own is None or bool(base and changed(root, base, ["*.parquet", "*.arrow"]))
    runner.set_outputs({"heavy": needs_arrow or config.judge.chosen_engine != "local"})

    common = (f"--config={inputs.config}", *(() if shows_passages else ("--hide-passages",)))
    if inputs.record_baseline:
        return ("baseline", *common, f"--reason={inputs.record_baseline}")
    command = ("merge", str(inputs.merge.absolute())) if inputs.merge else ("run",)
    options = {
        f"--base-ref={base}": base,
        f"--shard={inputs.shard}": inputs.shard,
        "--no-cache": job.scheduled and not inputs.merge,
    }
    chosen = (option for option, wanted in options.items() if wanted)
    return (*command, *common, f"--out={plan.report}", *chosen)


def _own_files(config_path: Path, config: Config) -> list[Path] | None:
    """None if the light install cannot read the dataset. The run reads it again, and reports any fault."""
    try:
        dataset = load_configured(config_path, config)
    except (RagcheckError, ImportError):
        return None
    return own_files(config_path, config, dataset)


def _needs(job: Job, plan: Plan, config: Config, shows_passages: bool) -> dict[str, object]:
    """The folders to cache, each with the prefix of its keys."""
    judge, inputs = config.judge, plan.inputs
    needs: dict[str, object] = {"baseline": baseline_path(inputs.config, config).absolute()}
    if config.metrics and "local" in (judge.chosen_engine, judge.embedding_model):
        needs["models"] = cache_folder()
        needs["models-key"] = f"ragcheck:models:{IDENTITY.fingerprint}:{judge.chosen_engine}:"
    # Replies quote passages, and a fork's pull request can read the base branch's caches.
    if shows_passages and not job.scheduled:
        needs["replies"] = cache_path(inputs.config).absolute()
        needs["replies-key"] = f"ragcheck:replies:{config_slug(plan.config)}:{inputs.shard or 'all'}:"
    return needs
