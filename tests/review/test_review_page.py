import json

import pytest

from ragcheck.records.output import Passage
from ragcheck.review.labels import LabelledAnswer
from ragcheck.review.page import write_page
from ragcheck.review.settle import read_reviews, settle
from tests.review.shop import BAD, GOOD, INVENTED, PASSAGE
from tests.support.browser import HOSTILE, download_labels, sign_in, visit

ANSWERS = [
    LabelledAnswer(id=f"case-{n}", question=f"Question {n}?", answer=text, contexts=[PASSAGE], faithful=None)
    for n, text in enumerate([GOOD, f"We love 🎉 parties. {BAD}", GOOD])
]
NO_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('denied') }})"


@pytest.fixture
def review(chromium, tmp_path):
    def show(answers=ANSWERS, **options):
        write_page(tmp_path / "review.html", answers, tiebreak=False)
        return visit(chromium, tmp_path / "review.html", **options)

    return show


def test_labels_survive_a_reload_and_come_back_as_a_small_file(review, tmp_path):
    with review() as page:
        sign_in(page, "Reviewer A")
        page.get_by_role("button", name="Yes").click()
        page.get_by_role("button", name="Next").click()
        page.get_by_role("checkbox", name=INVENTED).click()
        page.get_by_label("Note").fill("no couriers, you know")

        page.reload()
        assert page.get_by_text("2 of 3 done").is_visible()
        assert page.locator("#question").text_content() == "Question 2?"
        page.get_by_role("button", name="Previous").click()
        assert page.get_by_role("checkbox", checked=True).text_content() == INVENTED
        assert page.get_by_label("Note").input_value() == "no couriers, you know"
        file = download_labels(page, tmp_path)

    assert (file.name, file.stat().st_size < 400) == ("reviewer-a.review.json", True)
    good, bad = settle(read_reviews([file]), {answer.seen: answer for answer in ANSWERS}).values()
    assert (good.faithful, bad.faithful) == (True, False)
    assert [bad.answer[span.start : span.end] for span in bad.unsupported_spans] == [INVENTED]


def test_the_keyboard_does_it_all_even_where_nothing_can_be_stored(review, tmp_path):
    with review(before=NO_STORAGE) as page:
        page.keyboard.type("B\n")
        assert page.get_by_role("alert").is_visible()
        for key in ("y", "ArrowRight", "Tab", "Space", "ArrowRight", "c"):
            page.keyboard.press(key)
        page.get_by_label("Note").press_sequentially("yn")
        labels = json.loads(download_labels(page, tmp_path).read_text())["labels"]
    assert [(label["faithful"], len(label["spans"])) for label in labels] == [
        (True, 0),
        (False, 1),
        (None, 0),
    ]


def test_reviewers_who_share_a_browser_do_not_see_each_other(review):
    with review() as page:
        sign_in(page, "A")
        page.keyboard.press("n")
        page.get_by_text("Not you?").click()
        sign_in(page, "B")
        assert page.get_by_text("0 of 3 done").is_visible()
        assert page.get_by_role("button", pressed=True).count() == 0
        page.get_by_text("Not you?").click()
        sign_in(page, "a")
        assert page.get_by_text("1 of 3 done").is_visible()


def test_hostile_text_in_every_field_stays_text(review, tmp_path):
    passage = Passage(text=HOSTILE, source=HOSTILE)
    answer = LabelledAnswer(id=HOSTILE, question=HOSTILE, answer=HOSTILE, contexts=[passage], faithful=None)
    with review([answer], viewport={"width": 360, "height": 700}) as page:
        sign_in(page, "<img src=x>../../a")
        page.keyboard.press("n")
        page.get_by_label("Note").fill(HOSTILE)
        page.reload()
        assert (
            page.locator("#question, #answer, .passage bdi, .passage p").all_text_contents() == [HOSTILE] * 4
        )
        assert page.locator("img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        [label] = json.loads(download_labels(page, tmp_path).read_text(encoding="utf-8"))["labels"]
    assert (label["id"], label["note"]) == (HOSTILE, HOSTILE)
