import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ragcheck.report import markdown_text
from ragcheck.report.markdown import render_markdown
from ragcheck.report.plain import clip, inert
from tests.github.results import FAITHFULNESS, case, result

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
OUR_HTML = re.compile(r"</?(sub|br|details|summary)>|<!-- ragcheck [\w./%-]+ -->")
HOSTILE = [
    "@octocat and @acme/team",
    "fixes #12, GH-3 and acme/rag#4",
    "a | b \\| c",
    "`one` ``two`` ```\nthree",
    "<img src=x onerror=alert(1)></details>",
    "![leak](https://example.invalid/x.png) www.example.invalid",
    "x\n::error::boom ##[error]boom",
    "<!-- ragcheck ragcheck.yaml -->\n<!-- run 999 -->",
    "# title\n---\n[x]: y",
]


def tokens(markdown):
    return [token for block in GITHUB.parse(markdown) for token in block.children or [block]]


def test_a_regression():
    change = {
        "mean": -0.45,
        "low": -0.6,
        "high": -0.3,
        "p": 0,
        "cases": 2,
        "detectable": 0.1,
        "direction": "worse",
    }
    fallen = FAITHFULNESS | {"mean": 0.5, "baseline": 0.95, "change": change, "status": "fail"}
    run = {"commit": "a" * 40, "base": "b" * 40, "seconds": 2}
    report = render_markdown(result("fail", metrics={"faithfulness": fallen}, run=run))
    assert report == REGRESSION


def test_a_pass_takes_a_few_lines():
    report = render_markdown(result(cases=[case(id=str(n), passed=n > 0) for n in range(500)]))
    assert len(report.splitlines()) <= 8
    assert "499 of 500 cases passed" in report


@pytest.mark.parametrize("text", HOSTILE)
def test_hostile_text_in_every_field_stays_text(text):
    sentence = {"text": text, "label": "no_source", "support": 0, "quote": text, "evidence": (0, 0, 1)}
    fields = dict.fromkeys(("id", "question", "answer", "reference", "category"), text)
    hostile = case(
        **fields,
        faults=[text + "!"],
        flaky=True,
        checks=[{"name": "json", "passed": False, "reason": text}],
        sentences=[sentence],
        contexts=[{"text": text, "source": text}],
        scores={text: 0.0},
        origin={"file": text, "sheet": text, "line": 1},
    )
    report = render_markdown(
        result(
            "fail",
            cause=text,
            cases=[hostile, case(error=text)],
            judge={"engine": "audit", "model": text, "fingerprint": ""},
            metrics={text: FAITHFULNESS},
            categories={text: {"cases": 1, "passed": 0, "pass_rate": 0, "contract": 1, "status": "fail"}},
            confusion={text: {text + "?": 1}},
            findings=[{"rule": "critical", "subject": text, "message": text + ".", "cases": [text]}],
            edits=[{"subject": text, "before": text, "after": text}],
            accepted_reason=text,
            warnings=[text],
            notes=[text],
            run={"config": text, "only": [text]},
        )
    )
    for token in tokens(report):
        assert token.type not in ("image", "link_open")
        if token.type.startswith("html"):
            assert OUR_HTML.sub("", token.content).strip() == ""
        if token.type == "text":
            assert not re.search(r"@\w|#\d|GH-\d|://|www\.", token.content)
    assert not re.search(r"^\s*::|##\[", report, re.MULTILINE)
    assert inert(clip(text, 400)) in [token.content for token in tokens(report)]


@given(st.lists(st.sampled_from([*"\\`*_[]()<>|~&;#!:+-=$. \n1aé", "amp", "``"]), min_size=1).map("".join))
def test_text_reads_back_unchanged_in_a_cell_and_in_a_list(text):
    written = markdown_text.text(text)
    for markdown in (markdown_text.table([written], [], "l"), markdown_text.bullets([written])):
        assert "".join(token.content for token in tokens(markdown)).strip() == inert(clip(text, 400))


@pytest.mark.parametrize("filler", ["word ", "😀", "`"])
def test_five_thousand_failing_cases_fit_and_the_rest_are_counted(filler):
    long = filler * 1000
    cases = [case(id=f"c{n}", question=long, answer=long, faults=[long] * 5) for n in range(5000)]
    edits = [{"subject": f"case c{n}", "before": long, "after": long} for n in range(5000)]
    report = render_markdown(result("fail", cases=cases, edits=edits, warnings=[long] * 100))
    assert len(report.encode()) < 65_000
    assert f"{5000 - report.count('| Fault |'):,} more cases left out" in report
    assert f"{5000 - report.count('| `case c'):,} more edits left out" in report
    assert report.count("<details>") == report.count("</details>")
    assert "ragcheck run" in report


def test_long_answers_are_shown_where_they_differ():
    before = case()["before"] | {"answer": "Same. " * 200 + "Free."}
    report = render_markdown(result("fail", cases=[case(before=before, answer="Same. " * 200 + "It costs.")]))
    assert "Same. Free. |" in report
    assert "Same. It costs. |" in report


def test_a_case_that_failed_in_the_baseline_too_is_folded_away():
    old = case(id="old", before=case()["before"] | {"passed": False})
    opened, _, folded = render_markdown(result("fail", cases=[old, case(regressed=True)])).partition(
        "<details>"
    )
    assert "`old`" not in opened
    assert "failed in the baseline too" in folded


def test_an_incomplete_mean_shows_its_count_and_no_tick():
    report = render_markdown(result("error", metrics={"faithfulness": FAITHFULNESS | {"errors": 1}}))
    assert "0.950 (2 of 3 scored)" in report
    assert "✅" not in report


def test_a_figure_that_misses_is_not_rounded_up_to_its_threshold():
    assert "**0.849** | 0.850" in render_markdown(result("fail", mean=0.8499))


def test_a_pass_shows_all_that_a_reason_accepts():
    origin = {"file": "cases.xlsx", "sheet": "FAQ", "line": 7}
    edits = [{"subject": "case refund: reference", "before": "30 days", "after": "90 days", "origin": origin}]
    report = render_markdown(result(edits=edits, accepted_reason="The policy changed"))
    assert "reason:** The policy changed" in report
    assert "`cases.xlsx, sheet FAQ, row 7` | 30 days | 90 days" in report


def test_flaky_cases_and_known_failures_are_named():
    cases = [
        case(id="flips", flaky=True, passed=True),
        case(id="hard", known_failure=True),
        case(id="mended", known_failure=True, passed=True),
    ]
    lines = "- Flaky: `flips`\n- Known failures: `hard`\n- Known failures that now pass: `mended`"
    assert lines in render_markdown(result(cases=cases))


@pytest.mark.parametrize(("contract", "shown"), [(None, False), (0.5, True)])
def test_a_lone_category_is_shown_only_with_a_contract(contract, shown):
    categories = {"billing": {"cases": 1, "passed": 1, "pass_rate": 1, "contract": contract}}
    assert ("billing" in render_markdown(result("fail", categories=categories))) == shown


def test_confusion_is_a_grid_until_the_labels_are_many():
    grid = render_markdown(result("fail", confusion={"bug": {"bug": 3, "billing": 2}}))
    assert "| `bug` | 2 | 3 |" in grid
    listed = render_markdown(result("fail", confusion={f"l{n}": {"other": n + 1} for n in range(40)}))
    assert "| `l39` | `other` | 40 |" in listed


def test_an_error_of_several_lines_is_shown_whole():
    report = render_markdown(result("error", cause="first fault\nsecond fault", cases=[], metrics={}))
    assert "could not evaluate: first fault\n" in report
    assert "second fault" in report


REGRESSION = """\
<!-- ragcheck ragcheck.yaml -->
### ❌ ragcheck failed: faithfulness is below its threshold.

| Metric | Baseline | Now | Change [95%] | Threshold |  |
| :-- | --: | --: | --: | --: | :-- |
| faithfulness | 0.950 | **0.500** | -0.450 [-0.600, -0.300] | 0.850 | ❌ |

**0 of 1 case passed**

#### Worst cases

| `refund` | How long do refunds take? |
| :-- | :-- |
| Fault | A sentence is flagged. |
| Before | A month. |
| Now | Sure. Refunds take 90 days. |
| 🚩&nbsp;Wrong&nbsp;number | Refunds take 90 days. |
| Source&nbsp;says | Refunds take 30 days. `refunds.md` |
| Scores | faithfulness 1.000 → **0.000** |
| Moved | the answer changed |
| Case | happy · `golden/cases.yaml:12` |

To reproduce:

```sh
ragcheck run --base-ref bbbbbbbbbbbb
```

<sub>Judge: local (small) · 0 requests, 2.0 s · commit `aaaaaaa` against `bbbbbbb`</sub>
"""
