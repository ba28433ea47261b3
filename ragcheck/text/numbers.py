"""Reads the numbers in a text."""

import re

from ragcheck.text.citations import blank_citations


def has_number(sentence: str) -> bool:
    return bool(re.search(r"\d", blank_citations(sentence)))
