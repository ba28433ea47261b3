"""Category names, which a config and a dataset must spell alike."""

import re

from ragcheck.records.case import OUT_OF_SCOPE

_USUAL = {name.replace("_", ""): name for name in ("happy", "adversarial", OUT_OF_SCOPE)}


def usual_spelling(category: str) -> str:
    """`Out of scope` is `out_of_scope`. A name of the user's own stays as typed."""
    return _USUAL.get(re.sub(r"[\W_]+", "", category.casefold()), category)
