import importlib.metadata

import pytest

from ragcheck.judges.ragas.engine import RAGAS_VERSION
from ragcheck.records.score import Unscored
from tests.support.fake_judge import error
from tests.support.invented_cases import invented_cases
from tests.support.judging import task, values

FAITHFULNESS = ("faithfulness",)


def asked(server, kind):
    return [request for request in server.requests if request.kind == kind]


def test_the_fingerprint_names_the_ragas_that_is_installed():
    assert importlib.metadata.version("ragas") == RAGAS_VERSION


def test_statements_are_listed_with_the_nearest_source(assess):
    [assessment] = assess(task("Returns take 30 days. We sell gold yachts and jets. Pigs fly."))
    assert values(assessment)["faithfulness"] == pytest.approx(1 / 3)
    assert [(s.label, s.start, s.quote, s.evidence) for s in assessment.sentences] == [
        ("ok", None, "Returns take 30 days.", (1, 21, 42)),
        ("no_source", None, "We sell hats.", (0, 0, 13)),
        ("no_source", None, None, None),
    ]


@pytest.mark.parametrize(
    ("answer", "sent"),
    [
        ("Returns take 30 days. Hope this helps!", "Returns take 30 days."),
        ("I don't know the fee. Returns take 30 days.", "Returns take 30 days."),
        ("## Returns\n\nHere are the steps:\n1. Pack the hat.\n2. Post it\n", None),
        ("**Note:**\n- Returns take 30 days [1].\n\n| fee | days |\n|---|---|\n| 5 | 30 |", None),
        ("Run this:\n```\nreturn --hat\n```\nIt takes 30 days.  ", None),
    ],
)
def test_only_refusals_and_pleasantries_are_kept_from_faithfulness(server, assess, answer, sent):
    assess(task(answer, metrics=FAITHFULNESS))
    assert asked(server, "statements")[0].given["answer"] == (sent or answer)


@pytest.mark.parametrize(
    ("kind", "damage", "lost"),
    [
        ("statements", lambda r: {"statements": []}, {"faithfulness", "answer_correctness"}),
        ("verdicts", lambda r: {"statements": r["statements"][:1]}, {"faithfulness"}),
        ("verdicts", lambda r: {"statements": r["statements"] + r["statements"][:1]}, {"faithfulness"}),
        ("verdicts", lambda r: {"statements": r["statements"][:1] * 2}, {"faithfulness"}),
        ("verdicts", lambda r: {"statements": []}, {"faithfulness"}),
        (
            "verdicts",
            lambda r: {"statements": [s | {"verdict": 7} for s in r["statements"]]},
            {"faithfulness"},
        ),
        ("question", lambda r: r | {"question": ""}, {"answer_relevancy"}),
        ("usefulness", lambda r: r | {"verdict": 7}, {"context_precision"}),
        ("attribution", lambda r: {"classifications": []}, {"context_recall"}),
        ("classification", lambda r: r | {"FP": []}, {"answer_correctness"}),
    ],
)
def test_a_reply_that_ragas_would_trust_is_asked_for_again_and_never_scored(
    server, assess, kind, damage, lost
):
    server.hook = lambda request: damage(request.usual_reply) if request.kind == kind else None
    [assessment] = assess(task())
    assert {name for name, outcome in assessment.outcomes.items() if isinstance(outcome, Unscored)} == lost
    prompts = [request.text for request in asked(server, kind)]
    assert len(prompts) >= 2 * len(set(prompts))
    assert assessment.usage.requests == len(server.requests)


def test_verdicts_in_another_order_stay_with_their_statements(server, assess):
    server.hook = lambda r: (
        {"statements": r.usual_reply["statements"][::-1]} if r.kind == "verdicts" else None
    )
    [assessment] = assess(task(metrics=FAITHFULNESS))
    assert [sentence.text for sentence in assessment.sentences if sentence.flagged] == ["Pigs fly to Mars."]


def test_relevancy_draws_three_questions_only_when_they_can_differ(server, assess):
    relevancy = task(metrics=("answer_relevancy",), fresh=True)
    assess(relevancy)
    assert [request.kind for request in server.requests] == ["question", "embedding"]
    server.requests.clear()
    server.hook = lambda request: error(400, "No temperature.") if "temperature" in request.body else None
    assess(relevancy)
    assert [request.kind for request in server.requests] == ["question"] * (1 + 3) + ["embedding"]


@pytest.mark.parametrize(("answer", "refused"), [("Beats me.", True), ("Returns take 30 days.", False)])
@pytest.mark.parametrize("metrics", [(), ("answer_relevancy",)])
def test_refusal_shares_the_request_of_relevancy(server, assess, answer, refused, metrics):
    [assessment] = assess(task(answer, metrics=metrics, ask_refusal=True, fresh=True))
    assert (assessment.refused, len(asked(server, "question"))) == (refused, 1)


def test_a_refusal_that_cannot_be_judged_says_why(server, assess):
    server.hook = lambda request: error(400, "Not today.")
    [assessment] = assess(task(metrics=(), ask_refusal=True))
    assert assessment.refused is None
    assert "Not today." in assessment.error


def test_a_new_answer_does_not_pay_for_retrieval_again(server, assess):
    [first] = assess(task())
    server.requests.clear()
    [again] = assess(task())
    assert (again.outcomes, again.sentences, server.requests) == (first.outcomes, first.sentences, [])
    assess(task("Returns are free."))
    assert not asked(server, "usefulness") + asked(server, "attribution")


@pytest.mark.parametrize("engine", ["ragas", "audit"])
def test_the_estimate_is_near_the_truth_and_sends_nothing(server, assess, engine):
    tasks = [
        task(
            **{name: value for name, value in case.items() if name != "id"},
            ask_refusal=True,
            rubric={"tone": "Kind."},
        )
        for case in invented_cases(3)
    ]
    estimate = assess(*tasks, ask="estimate", engine=engine)
    assert server.requests == []
    assess(*tasks, engine=engine)
    assert estimate.requests == len(server.requests)
    assert estimate.input_tokens == pytest.approx(sum(r.input_tokens for r in server.requests), rel=0.1)
    assert estimate.output_tokens == pytest.approx(sum(r.output_tokens for r in server.requests), rel=0.25)
    assert assess(*tasks, ask="estimate", engine=engine).requests == 0
