import json
import shutil

import pytest

from ragcheck.config.project import Config
from ragcheck.errors import RagcheckError
from ragcheck.report.folder import write_reports
from ragcheck.report.privacy import without_passages
from ragcheck.review.labels import settled_path
from ragcheck.review.rounds import hand_out, take_back
from tests.pages.results import full_result
from tests.review.shop import page_data, write_review

RESULT = full_result(6)
ALL_GOOD = {f"shipping-{n}": True for n in range(6)}


class Round:
    def __init__(self, project):
        self.project = project
        self.config = project.config(dataset="golden/*.yaml")
        (project.folder / "golden").mkdir()
        self.out = project.folder / "report"
        self.page = self.out / "review.html"
        write_reports(RESULT, self.out)
        self.hand_out()

    def hand_out(self, sample=None, flagged=False, seed=0):
        list(hand_out(self.config, self.out, sample=sample, flagged=flagged, seed=seed))
        return [answer["id"] for answer in page_data(self.page)["answers"]]

    def take_back(self, *files):
        return "\n".join(take_back(self.config, self.out, files))

    def stored(self):
        return [json.loads(line) for line in self.project.read("golden/ragcheck.labels.jsonl").splitlines()]

    def verdicts(self):
        return {row["id"]: row["faithful"] for row in self.stored()}


@pytest.fixture
def review(project):
    return Round(project)


def test_the_page_is_the_same_whatever_the_judge_said(review):
    page = review.page.read_text(encoding="utf-8")
    approved = [
        case.model_copy(update={"sentences": (), "scores": {}, "passed": True, "faults": ()})
        for case in reversed(RESULT.cases)
    ]
    write_reports(RESULT.model_copy(update={"verdict": "pass", "cases": tuple(approved)}), review.out)
    review.hand_out()
    assert review.page.read_text(encoding="utf-8") == page


def test_answers_are_sampled_or_flagged(review):
    assert sorted(review.hand_out(flagged=True)) == ["arabic", "returns", "statements"]
    assert "timeout" not in review.hand_out()
    assert len(review.hand_out(sample=4)) == 4
    assert review.hand_out(sample=4) == review.hand_out(sample=4) != review.hand_out(sample=4, seed=1)


def test_a_third_reviewer_settles_only_the_disagreements_without_seeing_labels(review):
    first = write_review(review.page, "first", ALL_GOOD | {"returns": False, "arabic": False}, note="secret")
    second = write_review(review.page, "second", ALL_GOOD | {"returns": False, "arabic": True})
    assert "agree on 7 of 8. Cohen's kappa: 0.600" in review.take_back(first, second)
    assert review.verdicts() == ALL_GOOD | {"returns": False, "arabic": None}

    page = review.out / "disagreements.html"
    assert [answer["id"] for answer in page_data(page)["answers"]] == ["arabic"]
    assert "secret" not in page.read_text(encoding="utf-8")
    third = write_review(page, "third", {"arabic": False}, spans=[[0, 5]])
    review.take_back(third)
    stored = review.stored()
    assert review.verdicts() == ALL_GOOD | {"returns": False, "arabic": False}
    assert [(span["start"], span["end"]) for span in stored[0]["unsupported_spans"]] == [(0, 5)]

    assert review.take_back(third, second, first).count("kappa") == 1
    assert review.stored() == stored


def test_files_that_come_one_at_a_time_add_up(review):
    review.take_back(write_review(review.page, "first", {"returns": False, "arabic": True}))
    said = review.take_back(write_review(review.page, "second", {"returns": True}))
    assert "first and second agree on 0 of 1" in said
    assert review.verdicts() == {"returns": None, "arabic": True}


def test_one_reviewer_who_cannot_tell_leaves_it_to_a_third(review):
    first = write_review(review.page, "first", {"returns": None, "arabic": None})
    review.take_back(first, write_review(review.page, "second", {"returns": False, "arabic": None}))
    assert [answer["id"] for answer in page_data(review.out / "disagreements.html")["answers"]] == ["returns"]


def test_a_label_stays_with_the_answer_that_was_seen(review):
    seen = write_review(review.page, "first", {"returns": False})
    changed = [case.model_copy(update={"answer": "It is mended now."}) for case in RESULT.cases]
    write_reports(RESULT.model_copy(update={"cases": tuple(changed)}), review.out)
    review.take_back(seen)
    review.hand_out()
    review.take_back(write_review(review.page, "first", {"returns": True}))
    assert {(row["answer"][-6:], row["faithful"]) for row in review.stored()} == {
        (" back.", False),
        ("d now.", True),
    }


def test_elsewhere_the_answers_come_from_the_report_or_the_file_is_refused(review, project):
    file = write_review(review.page, "first", {"returns": False})
    shutil.rmtree(project.folder / ".ragcheck")
    write_reports(RESULT.model_copy(update={"cases": RESULT.cases[:2]}), review.out)
    with pytest.raises(RagcheckError, match="`returns` that first saw is not here"):
        review.take_back(file)
    write_reports(RESULT, review.out)
    review.take_back(file)
    assert review.verdicts() == {"returns": False}


def test_one_person_is_never_two_reviewers(review):
    file = write_review(review.page, "first", ALL_GOOD)
    with pytest.raises(RagcheckError, match="both hold labels by first"):
        review.take_back(file, review.project.write("copy.json", file.read_text()))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("first.review.json", "", "not a file that a review page saved"),
        ("first.review.json", '{"labels": [', "not valid JSON"),
        ("first.review.json", '{"format": "ragcheck-review/9", "labels": []}', "ragcheck-review/9"),
        ("golden/ragcheck.labels.jsonl", "mine", "did not make it"),
    ],
)
def test_a_bad_file_is_refused_and_kept(review, project, name, text, message):
    file = write_review(review.page, "first", ALL_GOOD)
    project.write(name, text)
    with pytest.raises(RagcheckError, match=message):
        review.take_back(file)
    assert project.read(name) == text


def test_a_reviewer_who_sends_back_the_page_is_told_which_button_to_press(review):
    with pytest.raises(RagcheckError, match="Download my labels"):
        review.take_back(review.page)


def test_a_run_without_passages_cannot_be_reviewed(review):
    write_reports(without_passages(RESULT), review.out)
    with pytest.raises(RagcheckError, match="--hide-passages"):
        review.hand_out()


@pytest.mark.parametrize("dataset", ["golden", "golden/cases.csv", "golden/**/*.yaml", "golden/[ab]/c.yaml"])
def test_labels_lie_beside_the_golden_data(tmp_path, dataset):
    (tmp_path / "golden").mkdir()
    assert (
        settled_path(tmp_path / "bot.yaml", Config(dataset=dataset)) == tmp_path / "golden/bot.labels.jsonl"
    )
