"""BM25 over the sections of Markdown documents."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

STOP_WORD = re.compile(
    "a|about|after|all|an|and|any|are|as|at|be|by|can|could|did|do|does|for|from|get|has|have|how|i|if|in|"
    "is|it|its|long|many|me|much|my|need|of|on|or|our|please|s|should|so|t|that|the|there|this|to|us|was|we|"
    "what|when|where|which|who|why|will|with|would|you|your"
)
K1, B = 1.2, 0.75


@dataclass(frozen=True)
class Section:
    source: str
    title: str
    text: str


def terms(text: str) -> list[str]:
    words = (word for word in re.findall(r"\w+", text.lower()) if not STOP_WORD.fullmatch(word))
    return [re.sub(r"(?<=\w{3})(ing|ed|ies|es|s|e|y)$", "", word) for word in words]


def read_sections(folder: Path) -> list[Section]:
    sections = []
    for path in sorted(folder.glob("*.md")):
        for part in path.read_text(encoding="utf-8").split("\n## ")[1:]:
            title, _, body = part.partition("\n")
            sections.append(Section(path.name, title, " ".join(body.split())))
    return sections


class Index:
    def __init__(self, sections: list[Section]) -> None:
        self._counts = {section: Counter(terms(f"{section.title} {section.text}")) for section in sections}
        self._holders = Counter(term for counts in self._counts.values() for term in counts)
        self._mean_length = sum(counts.total() for counts in self._counts.values()) / len(sections)

    def search(self, question: str, limit: int) -> list[Section]:
        """The best sections first. One that shares no term with the question is never returned."""
        wanted = set(terms(question))
        scores = {section: self._score(wanted, counts) for section, counts in self._counts.items()}
        ranked = sorted(scores, key=scores.__getitem__, reverse=True)
        return [section for section in ranked[:limit] if scores[section] > 0]

    def coverage(self, question: str, text: str) -> float:
        """The share of the question's terms that the text holds. Rare terms count for more."""
        wanted = set(terms(question))
        return math.fsum(map(self._rarity, wanted & set(terms(text)))) / (
            math.fsum(map(self._rarity, wanted)) or 1
        )

    def _rarity(self, term: str) -> float:
        holders = self._holders[term]
        return math.log(1 + (len(self._counts) - holders + 0.5) / (holders + 0.5))

    def _score(self, wanted: set[str], counts: Counter[str]) -> float:
        damping = K1 * (1 - B + B * counts.total() / self._mean_length)
        return math.fsum(
            self._rarity(term) * counts[term] * (K1 + 1) / (counts[term] + damping) for term in wanted
        )
