"""`ragcheck add`."""

from pathlib import Path
from typing import Annotated

import typer

from ragcheck.cli.console import say, warn
from ragcheck.cli.options import CONFIG, ConfigOption
from ragcheck.errors import RagcheckError


def add(
    question: Annotated[str | None, typer.Option(help="What the user asked.")] = None,
    log: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="A JSONL log. Each line becomes a case.")
    ] = None,
    reference: Annotated[str | None, typer.Option(help="The right answer.")] = None,
    category: Annotated[str | None, typer.Option(help="Such as adversarial or out_of_scope.")] = None,
    case_id: Annotated[str | None, typer.Option("--id", help="By default, made from the question.")] = None,
    source: Annotated[
        list[str] | None, typer.Option(help="A document that holds the answer. Repeatable.")
    ] = None,
    expected: Annotated[str | None, typer.Option(help="The right label.")] = None,
    critical: Annotated[
        bool, typer.Option("--critical", help="Fail the run whenever the case fails.")
    ] = False,
    known_failure: Annotated[
        bool, typer.Option("--known-failure", help="Run the case, but gate nothing on it.")
    ] = False,
    authored_by: Annotated[str | None, typer.Option(help="Who wrote the reference.")] = None,
    answer: Annotated[str | None, typer.Option(help="With no pipeline: the system's answer.")] = None,
    context: Annotated[
        list[str] | None, typer.Option(help="With --answer: a retrieved passage. Repeatable.")
    ] = None,
    to: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, the dataset's first file.")
    ] = None,
    config: ConfigOption = CONFIG,
) -> None:
    """Make a golden case of a production bug, from flags or from a log."""
    from ragcheck.config.load import load_config
    from ragcheck.golden.grow import add_cases, case_from_flags, cases_from_log

    if (question is None) == (log is None):
        raise RagcheckError("Give either --question TEXT or --from FILE.")
    if context and answer is None:
        raise RagcheckError("--context records a passage behind an answer, so it needs --answer.")
    given = {
        "id": case_id,
        "question": question,
        "reference": reference,
        "category": category,
        "sources": source or None,
        "expected": expected,
        "critical": critical or None,
        "known_failure": known_failure or None,
        "authored_by": authored_by,
        "answer": answer,
        "contexts": context or None,
    }
    fields = {name: value for name, value in given.items() if value is not None}
    settings = load_config(config)
    cases = cases_from_log(log, fields) if log else [case_from_flags(fields)]
    growth = add_cases(cases, config, settings, to)
    for case, first in growth.duplicates:
        warn(f"Left out as a duplicate of the case at {first.origin}: {case.question}")
    if not growth.added:
        raise RagcheckError("Nothing was added: the dataset already has every question.")
    for case in growth.added:
        say(f"Added {case.id} to {growth.path}{' as a known failure' * case.known_failure}.")
        if not (case.reference or case.expected or case.out_of_scope):
            warn("  It has no reference. Write the right answer into the file.")
        if not (settings.pipeline or case.recorded):
            warn("  The config has no pipeline, so it needs a recorded `answer` before it can pass.")
