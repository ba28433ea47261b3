"""What the fake judge says. A sentence is supported when 80% of its words are found."""

import re
import zlib

REASON = "The words of the statement were compared with the text."
DIMENSIONS = 256

_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")
_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n+")
_NONCOMMITTAL = re.compile(
    r"don't know|do not know|not sure|no idea|beats me|cannot|can't|do not say", re.IGNORECASE
)


def words(text):
    return _WORD.findall(text.lower())


def sentences(text):
    return [sentence.strip() for sentence in _SENTENCE.split(text) if words(sentence)]


def overlap(text, source):
    found = set(words(text))
    return len(found & set(words(source))) / max(len(found), 1)


def supported(text, source):
    return overlap(text, source) >= 0.8


def useful(passage, reference):
    return any(supported(sentence, passage) for sentence in sentences(reference))


def embedding(text):
    """Counts of words, on a shared base: a real model finds no two questions wholly unlike either."""
    found = set(words(text))
    vector = [0.0] * DIMENSIONS
    vector[0] = 2 * max(len(found), 1) ** 0.5
    for word in found:
        vector[1 + zlib.crc32(word.encode()) % (DIMENSIONS - 1)] += 1
    length = sum(x * x for x in vector) ** 0.5
    return [x / length for x in vector]


def _statements(given):
    return {"statements": sentences(given["answer"])}


def _verdicts(given):
    return {
        "statements": [
            {"statement": text, "reason": REASON, "verdict": int(supported(text, given["context"]))}
            for text in given["statements"]
        ]
    }


def _question(given):
    answer = given["response"]
    return {
        "question": " ".join(words(answer)[:8]) + "?",
        "noncommittal": int(bool(_NONCOMMITTAL.search(answer))),
    }


def _usefulness(given):
    return {"reason": REASON, "verdict": int(useful(given["context"], given["answer"]))}


def _attribution(given):
    return {
        "classifications": [
            {"statement": text, "reason": REASON, "attributed": int(supported(text, given["context"]))}
            for text in sentences(given["answer"])
        ]
    }


def _classification(given):
    def listed(texts, others, wanted):
        return [{"statement": t, "reason": REASON} for t in texts if supported(t, " ".join(others)) == wanted]

    answer, truth = given["answer"], given["ground_truth"]
    return {
        "TP": listed(answer, truth, True),
        "FP": listed(answer, truth, False),
        "FN": listed(truth, answer, False),
    }


def _audit(given):
    passages, reference, answer = (given.get(name, {}) for name in ("passages", "reference", "answer"))
    sources = {int(number): text for passage in passages.values() for number, text in passage.items()}
    all_sources, all_reference, all_answer = (
        " ".join(part.values()) for part in (sources, reference, answer)
    )

    def verdict(text):
        if not supported(text, all_sources):
            return {"evidence": [], "label": "no_source"}
        return {"evidence": [max(sources, key=lambda number: overlap(text, sources[number]))], "label": "ok"}

    return {
        "answer": {key: verdict(text) for key, text in answer.items() if key.startswith("A")},
        "reference": {
            key: {
                "in_passages": supported(text, all_sources),
                "in_answer": "yes" if supported(text, all_answer) else "no",
            }
            for key, text in reference.items()
        },
        "useful_passages": [
            int(key[1:]) for key, p in passages.items() if useful(" ".join(p.values()), all_reference)
        ],
        "addresses": "fully" if overlap(given["question"], all_answer) else "no",
        "refuses": bool(_NONCOMMITTAL.search(all_answer)),
    }


def _rubric(given):
    known = " ".join([given.get("reference", ""), *given.get("passages", ())])
    grade = {"reason": REASON, "score": round(10 * overlap(given.get("answer", ""), known))}
    return dict.fromkeys(given["rubric"], grade)


KINDS = {
    "statements": ("Break down each sentence into one or more", _statements),
    "verdicts": ("judge the faithfulness of a series of statements", _verdicts),
    "question": ("Generate a question for the given answer", _question),
    "usefulness": ("verify if the context was useful", _usefulness),
    "attribution": ("can be attributed to the given context", _attribution),
    "classification": ("TP (true positive)", _classification),
    "audit": ("You audit the answer of a retrieval system", _audit),
    "rubric": ("You grade an assistant's answer against a rubric", _rubric),
}
"""For each kind of prompt: words that mark it, and the reply to the JSON that it holds."""


def kind_of(text):
    return next((kind for kind, (mark, _) in KINDS.items() if mark in text), None)
