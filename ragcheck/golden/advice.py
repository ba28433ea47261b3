"""What a team should know about its dataset before it trusts the gate."""

import re
from collections.abc import Sequence

from ragcheck.records.case import Case

ENOUGH_CASES = 30

_MODEL = re.compile(
    r"(?<![a-z])(model|llm|ai|synthetic|generated|(chat)?gpt|claude|gemini|llama|mistral|qwen|deepseek)(?![a-z])"
)


def warnings_for(cases: Sequence[Case]) -> tuple[str, ...]:
    warnings = []
    if written := sum(
        bool(case.reference and _MODEL.search((case.authored_by or "").lower())) for case in cases
    ):
        warnings.append(
            f"{written} of {len(cases)} cases have model-written references. These can share the pipeline's "
            "mistakes, so have an expert check them, and then change `authored_by`."
        )
    if len(cases) < ENOUGH_CASES:
        warnings.append(
            f"The dataset has fewer than {ENOUGH_CASES} cases ({len(cases)}), "
            "so the gate can tell only a large drop from noise."
        )
    return tuple(warnings)
