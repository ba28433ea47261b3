"""The support desk of Tarnwick Cycles, an invented maker of electric bikes."""

import json
import os
import re
import urllib.request
from pathlib import Path

from .search import Index, Section, read_sections

INDEX = Index(read_sections(Path(__file__).parent / "docs"))
PASSAGES = 3
LEAST_COVERAGE = 0.35
"""Below this, the best section has too little to do with the question to answer from."""
REFUSAL = "Sorry, I couldn't find that in our help pages. Please contact support."
INSTRUCTIONS = (
    f"You are a support desk. Answer briefly, from the passages alone. If they do not say, reply: {REFUSAL}"
)


def answer(question: str) -> dict[str, object]:
    sections = INDEX.search(question, PASSAGES)
    write = generate if os.environ.get("SUPPORT_DESK_API_KEY") else extract
    return {
        "answer": write(question, sections) if sections else REFUSAL,
        "contexts": [{"text": section.text, "source": section.source} for section in sections],
    }


def extract(question: str, sections: list[Section], index: Index = INDEX) -> str:
    """The sentences of the best section that match the question best."""
    best = sections[0]
    if index.coverage(question, f"{best.title} {best.text}") < LEAST_COVERAGE:
        return REFUSAL
    matches = {sentence: index.coverage(question, sentence) for sentence in re.split(r"(?<=\.) ", best.text)}
    return " ".join(sentence for sentence, match in matches.items() if match >= 0.8 * max(matches.values()))


def generate(question: str, sections: list[Section]) -> str:
    """Asks a model behind any OpenAI-compatible endpoint."""
    passages = "\n\n".join(section.text for section in sections)
    body = {
        "model": os.environ.get("SUPPORT_DESK_MODEL", "gpt-4o-mini"),
        "messages": [
            {"role": "system", "content": f"{INSTRUCTIONS}\n\n{passages}"},
            {"role": "user", "content": question},
        ],
    }
    request = urllib.request.Request(
        os.environ.get("SUPPORT_DESK_BASE_URL", "https://api.openai.com/v1").rstrip("/")
        + "/chat/completions",
        data=json.dumps(body).encode(),
        headers={
            "Authorization": f"Bearer {os.environ['SUPPORT_DESK_API_KEY']}",
            "Content-Type": "application/json",
        },
    )
    with urllib.request.urlopen(request, timeout=50) as reply:
        return str(json.load(reply)["choices"][0]["message"]["content"])
