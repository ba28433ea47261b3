"""The words and phrases of each language: one TOML file a language, explained in `en.toml`.

Text is never assigned a language. Every table applies to all text, so mixed text needs no care.
"""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

# Only in scripts that part their words with spaces does a phrase have to start and end with a word.
WORD_START = "(?<![0-9a-zà-ɏа-ӿ])"
WORD_END = "(?![0-9a-zà-ɏа-ӿ])"

# The marks are the dot that lower case leaves on a Turkish İ, and an Arabic ending that writers often omit.
_PLAIN = str.maketrans("’‘ʼ´ё", "''''е", "*\u0307\u064b")
_MACRO = re.compile(r"<(\w+)>")


def fold(text: str) -> str:
    """The spelling that the tables use: lower case, straight apostrophes, single spaces, no emphasis."""
    return " ".join(text.lower().translate(_PLAIN).split())


@cache
def languages() -> tuple[dict[str, Any], ...]:
    files = sorted(Path(__file__).parent.glob("*.toml"))
    return tuple(tomllib.loads(file.read_text(encoding="utf-8")) for file in files)


def forms(listing: str) -> list[str]:
    """The words of a listing, in which `day/,s` stands for `day days`."""
    entries = (entry.partition("/") for entry in listing.split())
    return [stem + ending for stem, _, endings in entries for ending in endings.split(",")]


@cache
def words(table: str) -> frozenset[str]:
    return frozenset(word for language in languages() for word in forms(language.get(table, "")))


def finds(table: str, text: str) -> re.Match[str] | None:
    return phrases(table, f"{WORD_START}{{}}{WORD_END}").search(text)


def opens(table: str, text: str) -> bool:
    return bool(phrases(table, "{}" + WORD_END).match(text))


def is_only(table: str, text: str) -> bool:
    return bool(phrases(table).fullmatch(text))


@cache
def phrases(table: str, template: str = "{}") -> re.Pattern[str]:
    """One expression for a table's phrases in all languages, set into `template`."""
    patterns = (_expand(pattern, language) for language in languages() for pattern in language.get(table, ()))
    return re.compile(template.replace("{}", f"(?:{'|'.join(patterns)})"))


def _expand(pattern: str, language: dict[str, Any]) -> str:
    return _MACRO.sub(lambda name: f"(?:{_expand(language['macros'][name[1]], language)})", pattern)
