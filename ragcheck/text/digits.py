"""What a run of digits and separators can mean."""

import re
import unicodedata
from decimal import Decimal

DATE = r"\d{4}-\d\d-\d\d|\d\d?(?P<between>[./-])\d\d?(?P=between)(?:19|20)?\d\d(?![.,]?\d)"
CLOCK = r"(?:[01]?\d|2[0-4]):[0-5]\d(?::00)?(?!\d)"
DIGITS = (
    r"\d{1,3}(?:[ ']\d{3}){1,9}(?!\d)(?:[.,]\d{1,30})?|\d{1,30}(?:[.,]\d{1,30}){0,9}|(?<![\w.,])\.\d{1,30}"
)
FRACTION = r"(?:\d{1,3}[ -])?\d/\d{1,2}(?![\d/])|(?:\d{1,3} ?)?[¼-¾⅐-⅞]"

_GROUPED = re.compile(r"(?!0)(\d{1,3}(?:([., '])(?:\d{2}\2)*\d{3})(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?")


def readings(digits: str) -> list[Decimal]:
    """`1,234` may be 1234 or 1.234, as the writer's language has it. A version or a list has no reading."""
    values = []
    if grouped := _GROUPED.fullmatch(digits):
        values.append(Decimal(f"{re.sub(r'[^0-9]', '', grouped[1])}.{grouped[3] or ''}"))
    # Nobody writes one and a half as 1,500.
    if (decimal := _DECIMAL.fullmatch(digits)) and not (grouped and re.search(r"00$|,\d\d0$", digits)):
        values.append(Decimal(f"{decimal[1] or 0}.{decimal[2] or ''}"))
    return values


def fraction_readings(fraction: str) -> list[Decimal]:
    *whole, above, below = parts(unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", fraction)))
    return [sum(whole) + above / below] if below else []


def parts(digits: str) -> list[Decimal]:
    return [Decimal(part) for part in re.findall(r"\d+", digits)]
