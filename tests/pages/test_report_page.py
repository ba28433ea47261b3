import re

import pytest

from ragcheck.records.judge import NO_JUDGE
from ragcheck.records.result import Result
from ragcheck.report.html import render_html
from ragcheck.report.privacy import without_passages
from tests.pages.results import SHIPPING, full_result
from tests.support.browser import HOSTILE, visit

FIXED_WORDS = {"format", "verdict", "engine", "status", "direction", "rule", "label", "moved"}


@pytest.fixture
def report(chromium, tmp_path):
    def show(result, **options):
        path = tmp_path / "report.html"
        path.write_text(render_html(result), encoding="utf-8")
        return visit(chromium, path, **options)

    return show


def ids(page):
    return page.locator(".case .what bdi:first-child").all_text_contents()


def open_case(page, question):
    case = page.locator(".case", has_text=question)
    case.locator("summary").click()
    case.locator(".body").wait_for()
    return case


def with_hostile_text(value, key=None):
    if isinstance(value, str):
        return value if key in FIXED_WORDS else value + HOSTILE
    if isinstance(value, list):
        return [with_hostile_text(item, key) for item in value]
    if not isinstance(value, dict):
        return value
    named = key in ("metrics", "scores", "reasons", "categories", "confusion", "arguments", "billing")
    return {name + HOSTILE * named: with_hostile_text(item, name) for name, item in value.items()}


def test_the_summary_shows_all_that_decided_the_verdict(report):
    with report(full_result()) as page:
        text = " ".join(page.locator("main").inner_text().split())
    for shown in (
        "Failed faithfulness is 0.849",
        "Cases passed 20 of 23",
        "local (small-nli)",
        "A critical case fails.",
        "The judge is of the pipeline's own family.",
        "Reason given: The returns policy changed.",
        "golden/cases.xlsx, sheet Support, row 7 14 days. 30 days from delivery.",
        "0.849 0.850 0.960 -0.110 [-0.200, -0.020]",
        "0.900 (23 of 24 scored)",
        "checks.json",
        "happy 20 of 23 0.870 0.850",
        "billing 4 1",
        "Record a baseline with ragcheck baseline.",
        "Missing cases gone",
    ):
        assert shown in text


def test_cases_are_filtered_and_sorted(report):
    with report(full_result(7)) as page:
        assert ids(page)[0] == "returns"
        page.get_by_label("Status").select_option("flaky")
        assert ids(page) == ["statements"]
        page.get_by_label("Status").select_option("")
        page.get_by_label("Category").select_option("multilingual")
        assert ids(page) == ["arabic"]
        page.get_by_label("Category").select_option("")
        page.get_by_label("Order").select_option("lowest context_recall")
        assert ids(page)[:2] == ["shipping-6", "shipping-5"]
        page.get_by_label("Order").select_option("dataset")
        assert ids(page)[:2] == ["shipping-0", "shipping-1"]
        page.get_by_label("Search").fill("BACK 60")
        assert ids(page) == ["returns"]
        page.get_by_label("Search").fill("no such words")
        assert page.get_by_text("No case matches.").is_visible()


def test_a_flagged_sentence_leads_to_its_evidence_even_after_emoji(report):
    with report(full_result()) as page:
        case = open_case(page, "How long do I have")
        assert case.locator("mark.flagged").all_text_contents() == ["You have 60 days to send an item back."]
        case.locator("mark.flagged").click()
        evidence = case.locator(".passage.current mark")
        assert evidence.text_content() == "Items can be sent back within 30 days of delivery."
        case.locator(".sentence").first.click()
        assert case.locator(".passage mark").all_text_contents() == ["Returns are free."]


def test_a_case_shows_what_changed_since_the_baseline(report):
    with report(full_result()) as page:
        case = open_case(page, "How long do I have")
        assert (case.locator("del").text_content(), case.locator("ins").text_content()) == ("30", "60")
        assert case.locator(".passage .tag").all_text_contents() == ["new", "was 1"]
        assert "warranty.md" in case.locator(".lost").text_content()


def test_statements_without_offsets_are_listed_and_errors_explained(report):
    with report(full_result()) as page:
        case = open_case(page, "Is shipping free?")
        assert case.locator("li mark").all_text_contents() == ["Shipping is always free."]
        assert "priority is missing" in case.inner_text()
        assert 'search({"query": "shipping"})' in case.inner_text()
        assert open_case(page, "Where is my parcel?").inner_text().count("no answer in 60 s") == 1


def test_the_keyboard_reaches_the_evidence(report):
    with report(full_result()) as page:
        page.keyboard.press("/")
        page.keyboard.type("return an item")
        for key in ("Tab", "Tab", "Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        page.locator(".body").wait_for()
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
        assert "30 days" in page.locator("mark.evidence").text_content()


def test_a_finding_links_to_its_case_past_any_filter(report):
    with report(full_result(), fragment="#status=passed") as page:
        assert "returns" not in ids(page)
        page.locator(".findings a").click()
        assert "60 days" in page.locator(".case[open] mark.flagged").text_content()


def test_an_address_opens_a_case_whose_passages_are_hidden(report):
    with report(without_passages(full_result()), fragment="#case=returns") as page:
        body = page.locator(".case[open] .body")
        assert "hides the passages" in body.inner_text()
        assert (body.locator("mark.flagged").count(), body.locator("a").count()) == (1, 0)
        assert body.locator(".passage bdi").all_text_contents() == ["shipping.md", "returns.md"]


def test_hostile_text_in_every_field_stays_text(report):
    result = Result.model_validate(with_hostile_text(full_result(1).model_dump(mode="json")))
    with report(result) as page:
        page.locator(".findings a").click()
        page.locator(".case[open] mark.flagged").click()
        page.get_by_label("Status").select_option("")
        page.evaluate("document.querySelectorAll('.case').forEach((row) => row.open = true)")
        page.locator(".body").nth(len(result.cases) - 1).wait_for()
        assert page.locator("script").count() == 2
        assert page.locator("img, [onerror], [onfocus]").count() == 0
        assert page.locator(".cause").text_content() == result.cause
        assert page.locator(".question").first.text_content().endswith(HOSTILE)
        assert page.locator(".passage .text").first.text_content() == SHIPPING + HOSTILE


def test_a_narrow_dark_screen_with_right_to_left_text_does_not_overflow(report):
    result = full_result()
    long_word = result.cases[0].model_copy(
        update={"question": "x" * 300, "answer": "y" * 300, "id": "z" * 300}
    )
    result = result.model_copy(update={"cases": (long_word, *result.cases[-4:])})
    with report(result, viewport={"width": 360, "height": 700}, color_scheme="dark") as page:
        open_case(page, "xxx")
        answer = open_case(page, "ما هي").locator(".answer")
        assert answer.evaluate("node => getComputedStyle(node).direction") == "rtl"
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(17, 19, 22)"


def test_a_large_run_draws_few_rows_and_holds_each_passage_once(report):
    result = full_result(5000)
    with report(result) as page:
        assert page.content().count(SHIPPING) == 2  # with and without a source
        assert len(ids(page)) == 50
        page.get_by_role("button", name="Show more").click()
        assert len(ids(page)) == 100
        page.get_by_label("Search").fill("order 4999")
        assert ids(page) == ["shipping-4999"]


def test_a_run_that_could_not_start_shows_its_whole_error(report):
    cause = "ragcheck.yaml:3: unknown key `treshold`.\nragcheck.yaml:9: `dataset` is missing."
    with report(Result(verdict="error", cause=cause, judge=NO_JUDGE)) as page:
        assert page.locator("h1").text_content() == "Could not evaluate"
        assert page.locator(".cause").inner_text() == cause.replace("`", "")


def test_a_histogram_counts_the_cases_of_the_mean_and_no_known_failure():
    bars = re.findall(r"<title>(.*cases?)</title>", render_html(full_result(3)))
    assert bars[:3] == ["0 to 0.1: 1 case", "0.5 to 0.6: 1 case", "0.9 to 1: 3 cases"]


def test_very_many_labels_are_listed_as_mistakes_and_not_as_a_grid():
    confusion = {f"label-{n}": {f"label-{n + 1}": n + 1} for n in range(500)}
    html = render_html(full_result().model_copy(update={"confusion": confusion}))
    assert "label-499" in html
    assert html.count("<td") < 200
