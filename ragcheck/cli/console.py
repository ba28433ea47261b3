"""Printing. Whatever goes through here is redacted and inert."""

import sys

from ragcheck.report.plain import inert
from ragcheck.secrets import redact


def say(text: str = "") -> None:
    print(inert(redact(text)))


def warn(text: str) -> None:
    print(inert(redact(text)), file=sys.stderr)
