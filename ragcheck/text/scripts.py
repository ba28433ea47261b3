"""Finds words in which a model slipped from Cyrillic into Latin letters."""

import re

_WORD = re.compile("[A-Za-z\u0400-\u04ff]+")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
_LATIN = re.compile("[A-Za-z]")


def mixed_words(text: str) -> list[str]:
    """A hyphen, a digit or an apostrophe ends a word, so `IT-отдел` mixes nothing."""
    if not _CYRILLIC.search(text):
        return []
    return [word for word in _WORD.findall(text) if _CYRILLIC.search(word) and _LATIN.search(word)]
