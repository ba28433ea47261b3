"""Tells whether the English model can read a text."""

import threading
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier

FOREIGN_ODDS = 50
"""A name or a figure looks a little like every language, so another must be this much likelier."""

_loading = threading.Lock()


def is_english(text: str) -> bool:
    with _loading:
        identifier = _identifier()
    ranked = identifier.rank(text.lower())
    return bool(ranked[0][1] <= FOREIGN_ODDS * dict(ranked)["en"])


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
