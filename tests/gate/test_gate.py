"""The gate as a pure function."""

import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.gate.decide import decide
from ragcheck.gate.noise import chance_of_fall
from ragcheck.gate.rules import Rules
from ragcheck.gate.strictness import loosened_checks
from ragcheck.records.baseline import Baseline, Entry, Sample
from ragcheck.records.case import Case
from ragcheck.records.checks import Checks
from ragcheck.records.figures import figure
from ragcheck.records.judge import NO_JUDGE
from ragcheck.records.output import Output
from ragcheck.records.score import Score, Unscored
from ragcheck.records.trial import Trial

NO_THRESHOLD = Rules(thresholds={"faithfulness": None})
SCORES = st.lists(st.sampled_from([0, 0.25, 0.5, 0.75, 1]), min_size=1, max_size=40)


def trial(index, score, inputs):
    outcome = Unscored(reason="no reply") if score is None else Score(value=score)
    return Trial(
        case_id=str(index),
        output=Output(answer="Yes."),
        outcomes={"faithfulness": outcome},
        inputs={"faithfulness": inputs},
    )


def judge(now, before=None, rules=NO_THRESHOLD, same_inputs=False, order=list):
    cases = [Case(id=str(index), question="Why?") for index in range(len(now))]
    entries = {
        case.id: Entry.sealed(case.hash, (Sample.of(trial(case.id, score, "old")),))
        for case, score in zip(cases, before or (), strict=False)
    }
    trials = [trial(index, score, "old" if same_inputs else "new") for index, score in enumerate(now)]
    return decide(
        order(cases), order(trials), Baseline(judge=NO_JUDGE, cases=entries) if before else None, rules
    )


@given(SCORES, st.integers(0, 39))
def test_an_unscored_case_never_passes(scores, index):
    scores[index % len(scores)] = None
    assert judge(scores).verdict == "error"


@given(SCORES, SCORES)
def test_no_case_worse_never_fails(before, gains):
    now = [min(1, score + gain) for score, gain in zip(before, itertools.cycle(gains))]
    assert judge(now, before).passed


@given(SCORES, SCORES)
def test_the_order_of_cases_changes_nothing(now, before):
    forward, backward = judge(now, before), judge(now, before, order=lambda items: items[::-1])
    assert (forward.verdict, forward.metrics) == (backward.verdict, backward.metrics)


@given(st.lists(st.integers(-9, 9).filter(bool), min_size=1, max_size=10))
def test_the_sign_flip_test_agrees_with_counting(differences):
    sums = [sum(signed) for signed in itertools.product(*((size, -size) for size in differences))]
    lower, tied = sum(total < sum(differences) for total in sums), sums.count(sum(differences))
    # Rounding to a grid can break a tie between unequal sizes, and nothing more.
    assert lower < chance_of_fall(differences) * len(sums) <= lower + tied


def test_many_moves_use_the_normal_curve():
    moves = [random.Random(seed).gauss(-0.1, 1) for seed in range(200)]
    assert chance_of_fall([*moves, 1e-6]) == pytest.approx(chance_of_fall(moves), abs=0.005)


def test_a_judge_that_flips_a_few_verdicts_is_noise_and_twelve_worse_answers_are_not():
    before = [1] * 28 + [0] * 2
    assert judge([0] * 3 + [1] * 27, before, same_inputs=True).passed
    assert not judge([0.75] * 12 + before[12:], before).passed


def test_a_small_steady_fall_blocks_only_when_it_matters():
    assert judge([0.99] * 100, [1] * 100).passed
    assert "more than noise" in judge([0.97] * 100, [1] * 100).cause


def test_one_broken_case_among_many_fails():
    result = judge([0] + [1] * 99, [1] * 100)
    assert [(finding.rule, finding.cases) for finding in result.findings] == [("broken", ("0",))]


def test_equal_passes_and_a_miss_is_never_rounded_up():
    assert judge([0.85 - 1e-10], rules=Rules()).passed
    assert judge([0.8499], rules=Rules()).cause == "faithfulness is 0.849, below its threshold of 0.85"
    assert figure(0.8499) == "0.850"


@pytest.mark.parametrize(
    ("loose", "strict"),
    [
        ({}, {"json": True}),
        ({"contains": "a"}, {"contains": ["a", "b"]}),
        ({"length": [0, 9]}, {"length": [1, 9]}),
        ({"latency": 3}, {"latency": 2}),
        ({}, {"citations": True}),
        ({"json": {"enum": {"x": [1, 2]}}}, {"json": {"enum": {"x": [1]}}}),
        ({"json": True}, {"json": {"required": "x"}}),
        ({"json": True}, {"json": {"length": {"x": [1, 2]}}}),
    ],
)
def test_only_a_plainly_stricter_check_is_free(loose, strict):
    loose, strict = Checks.model_validate(loose), Checks.model_validate(strict)
    assert not list(loosened_checks(loose, strict))
    assert list(loosened_checks(strict, loose))
