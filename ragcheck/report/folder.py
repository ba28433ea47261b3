"""The report folder."""

from pathlib import Path

from pydantic import ValidationError

from ragcheck.errors import RagcheckError
from ragcheck.files.read import read_text
from ragcheck.files.write import make_ignored_folder, refuse_foreign_file, write_atomically
from ragcheck.records.result import Result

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
    """Takes the folder, or the file itself."""
    path = folder if folder.is_file() else folder / RESULT_FILE
    if not path.exists():
        raise RagcheckError(f"There is no {path}. `ragcheck run` writes it.")
    try:
        return Result.model_validate_json(read_text(path))
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise RagcheckError(f"{path} is not a result of this ragcheck: {place} {problem['msg']}.") from error
