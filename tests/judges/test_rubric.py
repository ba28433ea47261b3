import pytest

from ragcheck.records.rubric import DEFAULT_DIMENSIONS
from ragcheck.records.score import Unscored
from tests.support.judging import task, values


@pytest.mark.parametrize("engine", ["ragas", "audit"])
def test_all_dimensions_take_one_request_whatever_their_names(server, assess, engine):
    rubric = DEFAULT_DIMENSIONS | {"model_config": "Is short.", "ton głosu": "Is polite."}
    [assessment] = assess(task(metrics=(), rubric=rubric), engine=engine)
    assert values(assessment) == dict.fromkeys(rubric, 6)
    assert assessment.outcomes["tone"].reason
    assert [request.given["rubric"] for request in server.requests] == [rubric]


@pytest.mark.parametrize(
    "grade",
    [None, {"reason": "Good.", "score": 11}, {"reason": "Good.", "score": True}, {"reason": " ", "score": 9}],
)
def test_a_bad_grade_costs_the_rubric_and_not_the_metrics(server, assess, grade):
    server.hook = lambda request: {"tone": grade} if request.kind == "rubric" else None
    [assessment] = assess(task(metrics=("faithfulness",), rubric={"tone": "Kind."}), engine="audit")
    assert isinstance(assessment.outcomes["tone"], Unscored)
    assert values(assessment)["faithfulness"] == 0.5
