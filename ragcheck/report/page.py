"""Turns a template, its script and its data into one HTML file that can load nothing else."""

import base64
import hashlib
import json
from pathlib import Path

import jinja2

from ragcheck.records.figures import count, figure
from ragcheck.records.output import Passage

SIGNATURE = '<meta name="generator" content="ragcheck">'

_WEB = Path(__file__).with_name("web")


class PassageTable:
    """Most passages are retrieved for many questions, so a page holds each once and cases point at it."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, str | None], int] = {}

    def places(self, passages: tuple[Passage, ...]) -> list[int]:
        return [self._places.setdefault((p.text, p.source), len(self._places)) for p in passages]

    def rows(self) -> list[tuple[str, str | None]]:
        return list(self._places)


def render_page(name: str, data: object, **values: object) -> str:
    """Renders `web/NAME.html` with `values`. Its script, `web/NAME.js`, finds `data` in a variable."""
    style, script = _joined("page.css", f"{name}.css"), _joined("page.js", f"{name}.js")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_WEB),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(f"{name}.html").render(
        signature=SIGNATURE,
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
        # Without `<`, no text can end the element that holds it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        figure=figure,
        count=count,
        **values,
    )


def _joined(*names: str) -> str:
    return "\n".join((_WEB / name).read_text(encoding="utf-8") for name in names)


def _hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
