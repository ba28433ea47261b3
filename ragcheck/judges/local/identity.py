"""Names the engine without loading it."""

from ragcheck.judges.local.checkpoints import CHECKPOINTS, ENGLISH, FITTED
from ragcheck.records.base import digest
from ragcheck.records.judge import JudgeIdentity

SCORING_VERSION = 2
"""Raise it with any change of code that moves a score, here or in the rules for text."""

IDENTITY = JudgeIdentity(
    engine="local",
    model=ENGLISH.name,
    fingerprint=digest(
        "local",
        SCORING_VERSION,
        [checkpoint.build_id for checkpoint in CHECKPOINTS],
        [path.read_text(encoding="utf-8") for path in sorted(FITTED.glob("*.json"))],
    ),
)
