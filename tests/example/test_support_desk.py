"""The example, in a copy, with the real local judge."""

import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml

from examples.support_desk.app import answer
from tests.support.fake_judge import FakeJudge, says

ROOT = Path(__file__).parents[2]
# Judging all 60 cases afresh would be slow. A passing run takes its scores from the baseline.
FEW = ["return-period", "delivery-express", "charge-time", "top-speed"]
ONLY = [argument for case in FEW for argument in ("--only", case)]
INVENTED = "Every bike comes with a free helmet."


@pytest.fixture
def example(project):
    for folder in ("examples", "golden"):
        shutil.copytree(ROOT / folder, project.folder / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "ragcheck.yaml", project.folder)
    project.env.pop("SUPPORT_DESK_API_KEY", None)
    return project


def edit(project, name, old, new):
    path = f"examples/support_desk/{name}"
    assert project.read(path).count(old) == 1
    project.write(path, project.read(path).replace(old, new))


def test_it_passes_against_its_committed_baseline(example):
    done = example.ragcheck("run", expect=0)
    result = example.result()
    assert Counter(case["category"] for case in result["cases"]) == {
        "happy": 34,
        "adversarial": 14,
        "out_of_scope": 12,
    }
    assert all(
        metric["mean"] == pytest.approx(metric["baseline"], abs=1e-3) for metric in result["metrics"].values()
    )
    assert "model-written" in done.output


def test_broken_retrieval_is_blocked(example):
    edit(example, "search.py", "ranked[:limit]", "ranked[1:limit]")
    done = example.ragcheck("run", *ONLY, expect=1)
    recall = example.result()["metrics"]["context_recall"]
    assert recall["mean"] < recall["threshold"]
    assert all(name in done.output for name in ["context_recall", *FEW])


def test_invented_sentences_are_blocked_and_shown(example):
    edit(example, "app.py", "write(question, sections)", f'write(question, sections) + " {INVENTED}"')
    done = example.ragcheck("run", *ONLY, expect=1)
    result = example.result()
    assert result["metrics"]["faithfulness"]["mean"] == 0.5
    for case in result["cases"]:
        assert [sentence["text"] for sentence in case["sentences"] if sentence["label"] != "ok"] == [INVENTED]
    for report in (done.output, example.read("ragcheck-report/report.md")):
        assert all(name in report for name in ["faithfulness", "free helmet", *FEW])


def test_every_case_says_that_a_model_wrote_it():
    cases = yaml.safe_load((ROOT / "golden/cases.yaml").read_text(encoding="utf-8"))
    assert {case["authored_by"] for case in cases} == {"model"}


def test_with_its_own_key_the_app_asks_a_model(monkeypatch):
    with FakeJudge() as server:
        server.hook = lambda request: says("Ten years.")
        monkeypatch.setenv("SUPPORT_DESK_BASE_URL", server.settings()["base_url"])
        monkeypatch.setenv("SUPPORT_DESK_API_KEY", "made-up")
        assert answer("How long is the warranty on the frame?")["answer"] == "Ten years."
    assert "The frame has a warranty of 10 years." in server.requests[0].text
