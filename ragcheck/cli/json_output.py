"""`--json`."""

import json

from ragcheck.secrets import redact


def say_json(value: object) -> None:
    """`say` would alter the text. JSON's own escapes make it as safe for a terminal or a CI log."""
    print(redact(json.dumps(value, indent=1).replace("##[", r"##\u005b")))
