import json
from collections import Counter

import pytest

from ragcheck.errors import RagcheckError
from ragcheck.review.contenders import choose_judges, choose_labels
from ragcheck.review.labels import read_labels
from ragcheck.review.planted import planted_answers
from ragcheck.review.shares import Share, cohens_kappa
from tests.review.shop import BAD, GOOD, PASSAGE
from tests.support.fake_judge import FakeJudge, error

ROW = {"question": "", "contexts": [PASSAGE], "answer": GOOD, "faithful": True}


def labels(project, *groups):
    """Each group is a count and the fields of its rows."""
    rows = [ROW | fields for size, fields in groups for _ in range(size)]
    project.cases(
        [row | {"question": f"{row['question']} Q{n}"} for n, row in enumerate(rows)], "labels.jsonl"
    )


def calibrate(project, *arguments, expect=0):
    found = json.loads(
        project.ragcheck("calibrate", "labels.jsonl", "--json", *arguments, expect=expect).stdout
    )
    return found, {judge["name"]: judge for judge in found["judges"]}


def counts(share):
    return share["count"], share["of"]


def accept_all(request):
    reply = request.usual_reply
    return reply | {"answer": {key: {"evidence": [1], "label": "ok"} for key in reply["answer"]}}


def test_every_figure_follows_from_the_labels_and_unscored_rows_count_for_nothing(project):
    span = {"start": 0, "end": 5, "kind": "swap"}
    labels(
        project,
        (5, {}),
        (1, {"answer": BAD}),
        (3, {"answer": BAD, "faithful": False, "error": "invented"}),
        (1, {"faithful": False, "unsupported_spans": [span]}),
        (2, {"question": "poison", "answer": BAD, "faithful": False, "error": "invented"}),
        (1, {"question": "poison"}),
        (1, {"faithful": None}),
    )
    with FakeJudge(lambda request: error(400) if "poison" in request.text else None) as judge:
        project.config(judge=judge.settings(engine="audit"))
        found, judges = calibrate(project)
        table = " ".join(project.ragcheck("calibrate", "labels.jsonl", expect=0).stdout.split())
    audit = judges["audit:fake"]
    assert [
        counts(audit[name]) for name in ("caught", "missed", "rejected", "agreement", "repeatability")
    ] == [*((3, 4), (1, 4), (1, 6), (8, 10), (10, 10))]
    assert {kind: counts(share) for kind, share in audit["caught_by_kind"].items()} == {
        "invented": (3, 3),
        "swap": (0, 1),
    }
    assert (audit["unscored"], found["unsettled"], audit["usage"]["requests"]) == (3, 1, 13)
    assert audit["balanced_accuracy"] == pytest.approx((3 / 4 + 5 / 6) / 2)
    assert len(judge.requests) == 2 * (13 + 10)  # nothing came from the cache
    assert "Errors caught 3/4 75% [30%, 95%]" in table
    assert "could not score 3 answers" in table


def test_the_cheapest_judge_that_is_not_measurably_worse_is_named(project):
    bad = {"answer": BAD, "faithful": False}
    labels(project, (12, {}), (11, bad), (1, bad | {"question": "subtle"}))

    def hook(request):
        model = request.body["model"]
        if model == "locked":
            return error(401)
        return (
            accept_all(request) if model == "lazy" or (model == "mini" and "subtle" in request.text) else None
        )

    with FakeJudge(hook) as judge:
        project.config(judge=judge.settings())
        names = [f"--judge=audit:{model}" for model in ("lazy", "mini", "large", "locked")]
        prices = ["--price=lazy=0.01/0.01", "--price=mini=0.1/0.4", "--price=large=2/8"]
        found, judges = calibrate(project, *names, *prices, "--repeat=0", expect=2)
    assert (found["best"], found["recommended"], found["cheapest_by"]) == (
        "audit:large",
        "audit:mini",
        "price",
    )
    assert judges["audit:lazy"]["gap"]["worse"]
    assert judges["audit:lazy"]["gap"]["mean"] == pytest.approx(-0.5)
    assert judges["audit:locked"]["unscored"] == 24


def test_a_judge_that_changes_its_mind_is_not_repeatable(project):
    labels(project, (4, {}), (2, {"answer": BAD, "faithful": False}))
    with FakeJudge(lambda request: accept_all(request) if request.number >= 6 else None) as judge:
        project.config("other.yaml", judge=judge.settings(engine="audit"))
        _, judges = calibrate(project, "--judge", "other.yaml")
    assert counts(judges["other.yaml"]["repeatability"]) == (4, 6)


def test_the_built_in_set_pairs_each_error_with_its_clean_version(tmp_path):
    answers = planted_answers()
    assert choose_labels([], False, tmp_path / "ragcheck.yaml", None)[1] == answers
    for clean, planted in zip(answers[::2], answers[1::2], strict=True):
        assert (clean.faithful, planted.faithful) == (True, False)
        assert clean.answer != planted.answer
        assert clean.contexts == planted.contexts
    kinds = Counter(answer.error for answer in answers[1::2])
    assert min(kinds[kind] for kind in ("number", "roles", "overstated", "invented")) >= 5


@pytest.mark.parametrize(
    ("second_row", "message"),
    [
        ({"answer": GOOD, "contexts": []}, "labels.jsonl:2: `faithful` is missing"),
        (ROW | {"faithful": "mostly"}, "labels.jsonl:2: `faithful`"),
        (ROW | {"answer": " "}, "labels.jsonl:2: `answer`: it is blank"),
        (ROW | {"contexts": [{"title": "A"}]}, "labels.jsonl:2: `contexts`: holds a passage without `text`"),
        ("text", "row 2 should hold"),
        ({"reviewer": "A", "labels": []}, "Settle it first"),
    ],
)
def test_a_bad_row_is_named(project, second_row, message):
    with pytest.raises(RagcheckError, match=message):
        read_labels(project.cases([ROW, second_row], "labels.jsonl"))


def test_labels_are_read_as_people_type_them(project):
    typed = ("Yes", "FALSE ", 1, "")
    rows = [{"Answer": GOOD, "Contexts ": PASSAGE, "FAITHFUL": label} for label in typed]
    assert [row.faithful for row in read_labels(project.cases(rows))] == [True, False, True, None]


@pytest.mark.parametrize(
    ("names", "prices", "message"),
    [(["gpt"], [], "ragas:MODEL"), (["audit"], [], "audit:MODEL"), (["local"], ["m=1"], "MODEL=IN/OUT")],
)
def test_a_bad_judge_or_price_is_explained(tmp_path, names, prices, message):
    with pytest.raises(RagcheckError, match=message):
        choose_judges(names, prices, tmp_path / "ragcheck.yaml", None)


def test_the_statistics_match_worked_examples():
    pairs = [(True, True)] * 20 + [(True, False)] * 5 + [(False, True)] * 10 + [(False, False)] * 15
    assert cohens_kappa(pairs) == pytest.approx(0.4)
    assert cohens_kappa([(True, True)] * 3) is None
    assert cohens_kappa([(True, False)] * 3) == 0
    share = Share.among([True] * 8 + [False] * 2)
    assert (share.low, share.high) == pytest.approx((0.4902, 0.9433), abs=1e-4)
