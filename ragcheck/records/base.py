"""What all records share."""

import hashlib
import json

from pydantic import BaseModel
from pydantic_core import to_jsonable_python


class Record(
    BaseModel,
    frozen=True,
    extra="forbid",
    allow_inf_nan=False,
    defer_build=True,
    validate_by_name=True,
    serialize_by_alias=True,
):
    """Validated once at the edge, and never changed."""


def digest(*parts: object) -> str:
    """A short, stable hash. Baselines store these, so the recipe must not change.

    Fields at their default are left out, so that adding a field to a record changes no stored hash.
    """
    text = json.dumps(parts, sort_keys=True, default=_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _plain(value: object) -> object:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_defaults=True)
    return to_jsonable_python(value)
