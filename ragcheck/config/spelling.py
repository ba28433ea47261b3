"""Names of columns and categories, which people spell in many ways."""

import re
import unicodedata
from functools import lru_cache

from ragcheck.records.case import OUT_OF_SCOPE

_USUAL = {name.replace("_", ""): name for name in ("happy", "adversarial", OUT_OF_SCOPE)}


@lru_cache(maxsize=4096)
def squash(name: str) -> str:
    """`Ground truth`, `groundTruth` and `ground_truth` are one name."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).casefold())


def usual_category(category: str) -> str:
    """`Out of scope` is `out_of_scope`. A name of the user's own stays as typed."""
    return _USUAL.get(squash(category), category)
