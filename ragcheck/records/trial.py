"""One run of one case: its output, checks and scores."""

from ragcheck.records.base import Record
from ragcheck.records.checks import CheckResult
from ragcheck.records.output import Output
from ragcheck.records.score import Outcome, Sentence, Unscored, Usage


class Trial(Record):
    case_id: str
    sample: int = 0
    output: Output | None = None
    """None when the pipeline failed."""
    prose: str | None = None
    """The text that was judged, where it is not the whole answer."""
    passages: tuple[str, ...] = ()
    """A hash for each retrieved passage."""
    refused: bool = False
    checks: tuple[CheckResult, ...] = ()
    outcomes: dict[str, Outcome] = {}
    inputs: dict[str, str] = {}
    """For each judged metric, the hash of its inputs."""
    sentences: tuple[Sentence, ...] = ()
    failure: str | None = None
    """A fault that is no single metric's."""
    reused: int = 0
    """How many of the scores came from the baseline."""
    usage: Usage = Usage()

    @property
    def error(self) -> str | None:
        unscored = (f"{name}: {o.reason}" for name, o in self.outcomes.items() if isinstance(o, Unscored))
        return self.failure or next(unscored, None)
