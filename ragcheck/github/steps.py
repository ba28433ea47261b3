"""The action's later steps. Only `finish` has the token, and only `evaluate` runs the user's pipeline."""

import subprocess
import sys
from contextlib import suppress

from ragcheck.config.paths import cache_path
from ragcheck.errors import RagcheckError
from ragcheck.github import runner
from ragcheck.github.job import Job
from ragcheck.github.plan import Plan
from ragcheck.github.publish import publish_not_affected, publish_result
from ragcheck.judges.local.store import cache_folder
from ragcheck.records.base import digest
from ragcheck.records.judge import NO_JUDGE
from ragcheck.records.result import Result, RunInfo
from ragcheck.report.folder import read_result, write_reports

TIMED_OUT = "timed-out"
_SECONDS_TO_STOP = 10


def evaluate(plan: Plan) -> None:
    """Its outputs say how ragcheck ended (its exit code, or that it timed out) and what there is to cache."""
    # Isolated, so that no module of the user's can stand in for one of ragcheck's.
    with subprocess.Popen([sys.executable, "-I", "-m", "ragcheck", *plan.arguments]) as process:
        try:
            ending = str(process.wait(plan.inputs.timeout_minutes * 60))
        except subprocess.TimeoutExpired:
            ending = TIMED_OUT
        finally:
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_SECONDS_TO_STOP)
            process.kill()
    # A run builds only the models that it needs, so the cache's key says which there are.
    models = sorted(folder.name for folder in cache_folder().glob("*/"))
    replies = cache_path(plan.inputs.config).is_dir()
    runner.set_outputs({"ending": ending, "models": digest(models) if models else None, "replies": replies})


def finish(job: Job, plan: Plan, ending: str) -> None:
    """Sets the action's outputs, and publishes. `ending` is empty if `evaluate` never ran."""
    inputs = plan.inputs
    if not plan.arguments and not plan.problem:
        runner.set_outputs({"verdict": "not-affected"})
        publish_not_affected(job, plan.config, comment=inputs.comment)
    elif ending == "0" and inputs.shard:
        runner.set_outputs({"verdict": "sharded", "report": plan.report})
    elif ending == "0" and inputs.record_baseline:
        runner.set_outputs({"verdict": "recorded"})
    else:
        result = _settle(plan, ending)
        runner.set_outputs({"report": plan.report})
        publish_result(job, result, inputs)


def _settle(plan: Plan, ending: str) -> Result:
    """The run's result if its exit code bears it out, and otherwise an error."""
    with suppress(RagcheckError):
        result = read_result(plan.report)
        if str(result.exit_code) == ending:
            return result
    causes = {
        "": "ragcheck could not be installed or started. The log says why.",
        TIMED_OUT: f"The run took longer than `timeout-minutes`, which is {plan.inputs.timeout_minutes:g}.",
    }
    cause = plan.problem or causes.get(ending, f"ragcheck stopped with exit code {ending}. The log says why.")
    result = Result(verdict="error", cause=cause, judge=NO_JUDGE, run=RunInfo(config=plan.config))
    write_reports(result, plan.report)
    return result
