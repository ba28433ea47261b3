"""The tests' fake judge, timed like a hosted model and taught the prompts of DeepEval and promptfoo.

Every tool gets replies of the length that its prompts ask for, with the same one-sentence reason.
"""

import ast
import threading
from contextlib import nullcontext

from tests.support.fake_judge import FakeJudge, error
from tests.support.fake_replies import REASON, overlap, sentences, supported, useful, words


class TimedJudge(FakeJudge):
    def __init__(self):
        super().__init__(hook=self._reply)
        self.reset()

    def reset(self, *, in_flight=None, instant=False):
        """Tools count concurrency in cases, metrics or requests, so the one limit for all is here."""
        self.requests, self.unknown, self.most_in_flight = [], [], 0
        self.delay = 0 if instant else lambda tokens: 0.4 + 0.01 * tokens
        self._slots = threading.Semaphore(in_flight) if in_flight else nullcontext()

    def serve(self, *request):
        with self._slots:
            return super().serve(*request)

    def _reply(self, request):
        for mark, reply in REPLIES.items():
            if mark in request.text:
                return reply(request.text)
        if request.kind:
            return None
        self.unknown.append(request.text)
        return error(400, "The benchmark does not know this prompt.")


def _after(prompt, label, until="\n\n"):
    return prompt.rpartition(label)[2].strip().partition(until)[0].strip()


def _listed(prompt, label):
    return ast.literal_eval(_after(prompt, label))


def _yes_no(holds):
    return "yes" if holds else "no"


def _terse(verdicts):
    return {
        "verdicts": [{"verdict": _yes_no(holds), "reason": None if holds else REASON} for holds in verdicts]
    }


def _reasoned(verdicts):
    return {"verdicts": [{"verdict": _yes_no(holds), "reason": REASON} for holds in verdicts]}


def _deepeval_claims(prompt):
    truths = _after(prompt, "Retrieval Contexts:", "\nClaims:")
    return _terse(supported(claim, truths) for claim in _listed(prompt, "Claims:"))


def _deepeval_relevancy(prompt):
    return _terse(overlap(_after(prompt, "Input:"), text) > 0 for text in _listed(prompt, "Statements:"))


def _deepeval_precision(prompt):
    reference = _after(prompt, "Expected output:")
    return _reasoned(useful(passage, reference) for passage in _listed(prompt, "):\n"))


def _deepeval_recall(prompt):
    context = _after(prompt, "Retrieval Context:")
    return _reasoned(supported(text, context) for text in sentences(_after(prompt, "Expected Output:")))


def _promptfoo_recall(prompt):
    context = _after(prompt, "\ncontext:", "\nanswer:")
    return "\n".join(
        f"{number}. {text} {REASON} So [{'' if supported(text, context) else 'Not '}Attributed]"
        for number, text in enumerate(sentences(_after(prompt, "\nanswer:", "\nclassification:")), 1)
    )


def _promptfoo_relevance(prompt):
    context = sentences(_after(prompt, "\ncontext:", "\ncandidate sentences:"))
    return max(context, key=lambda text: overlap(_after(prompt, "\nquery:", "\n"), text))


def _promptfoo_verdicts(prompt):
    context = _after(prompt, "\ncontext:", "\nstatements:")
    statements = sentences(_after(prompt, "\nstatements:", "\nAnswer:"))
    verdicts = [_yes_no(supported(text, context)).title() + "." for text in statements]
    lines = (
        f"{text}\nExplanation: {REASON} Verdict: {v}\n" for text, v in zip(statements, verdicts, strict=True)
    )
    return f"{''.join(lines)}Final verdict for each statement in order: {' '.join(verdicts)}"


REPLIES = {
    # DeepEval
    'with the "truths" key': lambda prompt: {"truths": sentences(_after(prompt, "Text:", "\nJSON:"))},
    "when extracting claims": lambda prompt: {"claims": sentences(_after(prompt, "AI Output:"))},
    "whether EACH claim contradicts": _deepeval_claims,
    "generate a list of statements presented": lambda prompt: {
        "statements": sentences(_after(prompt, "Text:"))
    },
    "whether each statement is relevant": _deepeval_relevancy,
    "was remotely useful": _deepeval_precision,
    "attributed to the nodes of retrieval contexts": _deepeval_recall,
    "'reason' key": lambda prompt: {"reason": REASON},
    # promptfoo
    "Generate question for": lambda prompt: " ".join(words(_after(prompt, "\nAnswer:"))[:8]) + "?",
    "Think in steps and reason before": _promptfoo_recall,
    "Please extract relevant sentences": _promptfoo_relevance,
    "create one or more statements": lambda prompt: "\n".join(
        sentences(_after(prompt, "\nanswer:", "\nstatements:"))
    ),
    "Natural language inference": _promptfoo_verdicts,
}
