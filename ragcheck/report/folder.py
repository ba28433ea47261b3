"""The report folder."""

from pathlib import Path

from pydantic import ValidationError

from ragcheck.errors import RagcheckError
from ragcheck.files.read import read_text
from ragcheck.files.write import make_ignored_folder, refuse_foreign_file, write_atomically
from ragcheck.records.result import CaseResult, Result

RESULT_FILE = "result.json"
_SIGNATURES = {
    RESULT_FILE: '"ragcheck-result/',
    "report.md": "<!-- ragcheck",
    "report.html": '<meta name="generator" content="ragcheck">',
    "junit.xml": '<testsuites name="ragcheck"',
}


def clear_reports(folder: Path) -> None:
    for name, signature in _SIGNATURES.items():
        refuse_foreign_file(folder / name, signature)
    for name in _SIGNATURES:
        (folder / name).unlink(missing_ok=True)


def write_reports(result: Result, folder: Path) -> None:
    from ragcheck.report.html import render_html
    from ragcheck.report.junit import render_junit
    from ragcheck.report.markdown import render_markdown

    make_ignored_folder(folder)
    write_atomically(folder / RESULT_FILE, result.model_dump_json(indent=1) + "\n")
    write_atomically(folder / "report.md", render_markdown(result))
    write_atomically(folder / "report.html", render_html(result))
    write_atomically(folder / "junit.xml", render_junit(result))


def read_result(folder: Path) -> Result:
    path = folder / RESULT_FILE
    if not path.exists():
        raise RagcheckError(f"There is no {path}. `ragcheck run` writes it; --out names its folder.")
    try:
        return Result.model_validate_json(read_text(path))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise RagcheckError(f"{path} is not a result of this ragcheck: {place} {problem['msg']}.") from error


def read_cases(folder: Path) -> tuple[CaseResult, ...]:
    """The last run's cases with their passages, for a review or a repair."""
    result = read_result(folder)
    if not result.cases:
        raise RagcheckError(f"The last run has no answers: {result.cause}")
    if result.run.passages_hidden:
        raise RagcheckError("The last run hid the passages. Run again without --hide-passages.")
    return result.cases
