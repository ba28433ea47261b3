"""The example, from a run through review and calibration to a new case and the trend."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from tests.support.browser import download_labels, sign_in, visit
from tests.support.fake_judge import FakeJudge

ROOT = Path(__file__).parents[2]


@pytest.fixture
def judge_settings():
    with FakeJudge() as judge:
        yield judge.settings(engine="audit")


def test_the_whole_round_on_the_example(project, chromium, judge_settings):
    for folder in ("examples", "golden"):
        shutil.copytree(
            ROOT / folder, project.folder / folder, ignore=shutil.ignore_patterns("baseline.json")
        )
    config = yaml.safe_load((ROOT / "ragcheck.yaml").read_text(encoding="utf-8"))
    project.config(**config | {"judge": judge_settings, "history": "history.jsonl"})
    project.env.pop("SUPPORT_DESK_API_KEY", None)

    def label(page_name, reviewer, keys):
        with visit(chromium, project.folder / "ragcheck-report" / page_name) as page:
            sign_in(page, reviewer)
            for key in keys:
                page.keyboard.press(key)
                page.keyboard.press("ArrowRight")
            assert page.get_by_text(f"{len(keys)} of {len(keys)} done").is_visible()
            return download_labels(page, project.folder)

    assert project.ragcheck("run").returncode in (0, 1)
    cases = len(project.result()["cases"])

    project.ragcheck("review", "--sample", 6, expect=0)
    files = [label("review.html", "first", "yyyynn"), label("review.html", "second", "yyynyn")]
    assert "agree on 4 of 6. Cohen's kappa: 0.250" in project.ragcheck("review", *files, expect=0).stdout
    third = label("disagreements.html", "third", "yy")
    assert "Settled 2 of 2" in project.ragcheck("review", third, expect=0).stdout

    calibration = json.loads(project.ragcheck("calibrate", "--json", expect=0).stdout)
    assert calibration["labels"] == "golden/ragcheck.labels.jsonl"
    assert (calibration["faithful"], calibration["unfaithful"], calibration["unsettled"]) == (5, 1, 0)
    assert calibration["judges"][0]["agreement"]["of"] == 6

    bug = ["--question", "Can I pay with seashells?", "--reference", "No.", "--known-failure"]
    project.ragcheck("add", *bug, expect=0)
    assert project.ragcheck("run").returncode in (0, 1)
    assert len(project.result()["cases"]) == cases + 1

    assert "faithfulness" in project.ragcheck("history", expect=0).stdout
    assert len(project.read("history.jsonl").splitlines()) == 2
    assert "<svg" in project.read("ragcheck-report/history.svg")
