"""Results that use every part of the record."""

from ragcheck.records.result import CaseResult, Result

RETURNS = "📦 Returns are free. Items can be sent back within 30 days of delivery. Keep the receipt."
SHIPPING = "Standard shipping takes 3 to 5 working days. Orders over $50 ship free."


def sentence(answer, text, label="ok", passage=None, quote=None, index=0):
    start = answer.index(text)
    found = {"text": text, "start": start, "end": start + len(text), "label": label}
    if quote:
        at = passage.index(quote)
        found |= {"quote": quote, "evidence": (index, at, at + len(quote))}
    return found | {"support": 0.97 if label == "ok" else 0.04}


def broken_case():
    answer = "Returns are free 🎉. You have 60 days to send an item back."
    return CaseResult(
        id="returns",
        question="How long do I have to return an item?",
        reference="30 days from delivery.",
        answer=answer,
        contexts=[{"text": SHIPPING, "source": "shipping.md"}, {"text": RETURNS, "source": "returns.md"}],
        passed=False,
        regressed=True,
        critical=True,
        faults=["1 sentence is not supported"],
        scores={"faithfulness": 0.5, "context_recall": 1.0},
        sentences=[
            sentence(answer, "Returns are free 🎉.", "ok", RETURNS, "Returns are free.", 1),
            sentence(
                answer,
                "You have 60 days to send an item back.",
                "number",
                RETURNS,
                "Items can be sent back within 30 days of delivery.",
                1,
            ),
        ],
        samples=3,
        before={
            "answer": "Returns are free 🎉. You have 30 days to send an item back.",
            "refused": False,
            "passed": True,
            "scores": {"faithfulness": 1.0, "context_recall": 1.0},
            "sources": ["returns.md", "warranty.md"],
            "ranks": [None, 0],
        },
        moved=["retrieval", "generation"],
        origin={"file": "golden/cases.yaml", "line": 12},
    )


def good_case(number):
    return CaseResult(
        id=f"shipping-{number}",
        question=f"When will order {number} arrive?",
        answer="It takes 3 to 5 working days.",
        contexts=[{"text": SHIPPING, "source": "shipping.md"}],
        passed=True,
        scores={"faithfulness": 1.0, "context_recall": 1 - number % 7 / 10},
    )


def odd_cases():
    arabic = "يمكن إرجاع المنتج خلال 30 يومًا. الشحن مجاني دائمًا!"
    return [
        CaseResult(
            id="arabic",
            question="ما هي مدة الإرجاع؟",
            category="multilingual",
            answer=arabic,
            contexts=[{"text": "يمكن إرجاع المنتج خلال 30 يومًا من التسليم."}],
            passed=False,
            known_failure=True,
            scores={"faithfulness": 0.5},
            sentences=[sentence(arabic, "الشحن مجاني دائمًا!", "no_source")],
        ),
        CaseResult(
            id="statements",
            question="Is shipping free?",
            answer='{"response": "Yes, always."}',
            prose="Yes, always.",
            contexts=[{"text": SHIPPING}],
            passed=False,
            flaky=True,
            scores={"faithfulness": 0.0},
            reasons={"faithfulness": "nothing is supported"},
            sentences=[{"text": "Shipping is always free.", "label": "no_source", "support": 0}],
            checks=[{"name": "json", "passed": False, "reason": "priority is missing"}],
            tool_calls=[{"name": "search", "arguments": {"query": "shipping"}}],
        ),
        CaseResult(
            id="timeout",
            question="Where is my parcel?",
            passed=False,
            error="no answer in 60 s",
            scores={"faithfulness": None},
            reasons={"faithfulness": "no answer in 60 s"},
        ),
    ]


def full_result(good_cases=20):
    def summary(mean, **more):
        return {"mean": mean, "scored": 23, "not_applicable": 0, "errors": 0, "threshold": 0.85} | more

    change = {"mean": -0.11, "low": -0.2, "high": -0.02, "p": 0.001, "cases": 23, "detectable": 0.05}
    return Result(
        verdict="fail",
        cause="faithfulness is 0.849, below its threshold of 0.850.",
        judge={"engine": "local", "model": "small-nli", "fingerprint": "f1"},
        metrics={
            "faithfulness": summary(
                0.8499, baseline=0.96, status="fail", change=change | {"direction": "worse"}
            ),
            "context_recall": summary(0.9, baseline=0.9, errors=1, status="incomplete"),
        },
        checks={"json": summary(0.5, baseline=0.5, threshold=1, status="inherited")},
        categories={
            "happy": {"cases": 23, "passed": 20, "pass_rate": 20 / 23, "contract": 0.85},
            "multilingual": {"cases": 1, "passed": 0, "pass_rate": 0},
        },
        confusion={"billing": {"billing": 4, "delivery": 1}, "delivery": {"delivery": 6}},
        findings=[
            {
                "rule": "critical",
                "subject": "cases",
                "message": "A critical case fails.",
                "cases": ["returns"],
            }
        ],
        edits=[
            {
                "subject": "case returns: reference",
                "before": "14 days.",
                "after": "30 days from delivery.",
                "origin": {"file": "golden/cases.xlsx", "sheet": "Support", "line": 7},
            }
        ],
        accepted_reason="The returns policy changed.",
        comparison={"matched": 23, "new": ["arabic"], "missing": ["gone"], "reason": "First baseline."},
        warnings=["The judge is of the pipeline's own family."],
        notes=["Record a baseline with `ragcheck baseline`."],
        run={"commit": "3f2a9c1d" * 5, "started": "2026-03-01T09:30:00Z", "seconds": 4.2},
        cases=[*map(good_case, range(good_cases)), broken_case(), *odd_cases()],
    )
