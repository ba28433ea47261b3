"""The requests made for one piece of work."""

from dataclasses import dataclass, field

from ragcheck.records.score import Usage


@dataclass(kw_only=True)
class Session:
    sample: int = 0
    """Sessions with different numbers share no replies."""
    fresh: bool = False
    """Read no cache."""
    usage: Usage = field(default_factory=Usage)
    """What has been spent so far, failed attempts included."""
    sampled: bool = False
    """A reply was drawn at a temperature other than 0, so asking again could give another."""
