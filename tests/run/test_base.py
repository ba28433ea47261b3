"""A change cannot quietly lower its own bar."""

import json
import shutil

import pytest

from tests.support.shop import INVENTED, Shop, fact, reply, rules_broken

BASE = ("--base-ref", "main")


def branch_off(shop):
    shop.record()
    shop.project.commit("base")
    shop.project.git("checkout", "-q", "-b", "change")


def lower_by_hand(shop):
    text = shop.project.read("baseline.json")
    shop.project.write("baseline.json", text.replace('"faithfulness": 1.0', '"faithfulness": 0.5', 1))


LOOSENINGS = {
    "thresholds.faithfulness": lambda shop: shop.settings.update(thresholds={"faithfulness": 0.5}),
    "case kaa: removed": lambda shop: shop.cases.pop("kaa"),
    "case kaa: category": lambda shop: shop.cases["kaa"].update(category="hard"),
    "case kaa: reference": lambda shop: shop.cases["kaa"].update(reference="Steel."),
    "case kaa: known_failure": lambda shop: shop.cases["kaa"].update(known_failure=True),
    "metrics: faithfulness": lambda shop: shop.settings.update(metrics=["answer_relevancy"]),
    "max_errors": lambda shop: shop.settings.update(max_errors=3),
    "judge.model": lambda shop: shop.settings["judge"].update(model="kinder"),
    "baseline: edited by hand": lower_by_hand,
}


@pytest.mark.parametrize("subject", LOOSENINGS)
def test_a_loosening_is_named_and_only_a_new_reason_accepts_it(shop, subject):
    branch_off(shop)
    shop.invent(["kaa"])
    LOOSENINGS[subject](shop)
    result = shop.run(*BASE, expect=1)
    assert subject in [edit["subject"] for edit in result["edits"]]
    assert subject in result["cause"]

    shop.record("--reason", "Agreed with support")
    result = shop.run(*BASE, expect=0)
    assert "Accepted, with the reason: Agreed with support" in result["output"]
    assert result["edits"]


def test_an_old_reason_and_a_typed_one_accept_nothing(shop):
    shop.record("--reason", "Long ago")
    branch_off(shop)
    shop.settings["max_drop"] = 0.5
    shop.record("--reason", "Long ago")
    shop.run(*BASE, expect=1)
    lower_by_hand(shop)
    shop.project.write("baseline.json", shop.project.read("baseline.json").replace("Long ago", "Trust me"))
    assert shop.run(*BASE, expect=1)["accepted_reason"] is None


def test_scores_raised_by_hand_are_not_reused(shop):
    shop.invent(shop.first(6))
    shop.record()
    text = shop.project.read("baseline.json")
    shop.project.write("baseline.json", text.replace('"faithfulness": 0.5', '"faithfulness": 1.0'))
    assert shop.run(expect=1)["metrics"]["faithfulness"]["mean"] == 0.75


def test_adding_and_tightening_need_no_reason_and_take_effect(shop):
    shop.invent(["kab"])
    branch_off(shop)
    shop.add("new")
    shop.add("hard", reply("hard", ""), known_failure=True)
    shop.cases["kaa"] |= {"critical": True, "checks": {"contains": "steel"}}
    assert not shop.run(*BASE, expect=0)["edits"]
    shop.record()
    assert not shop.run(*BASE, expect=0)["edits"]
    shop.settings["thresholds"] = {"faithfulness": 0.99}
    assert rules_broken(shop.run(*BASE, expect=1)) == {("threshold", "faithfulness")}


def test_a_team_below_the_threshold_can_merge_its_way_up_and_cannot_deploy(project, shop):
    shop = Shop(project, shop.judge, size=50)
    shop.invent(shop.first(20))
    shop.cases["kat"]["critical"] = True
    branch_off(shop)
    for name in shop.first(3):
        shop.say(name, fact(name))
    summary = shop.run(*BASE, expect=0)["metrics"]["faithfulness"]
    assert (summary["baseline"], summary["mean"], summary["status"]) == (0.8, 0.83, "inherited")
    shop.run(expect=1)
    shop.invent(shop.first(32))
    assert rules_broken(shop.run(*BASE, expect=1)) == {("regression", "faithfulness")}


def test_a_first_adoption_governs_itself_and_a_move_does_not(shop):
    empty = shop.project.commit("no ragcheck yet")
    branch_off(shop)
    shop.run("--base-ref", empty, expect=0)

    shop.settings["max_drop"] = 0.5
    shop.save()
    (shop.project.folder / "rag").mkdir()
    for name in ("ragcheck.yaml", "cases.jsonl", "baseline.json", "app.py", "script.json"):
        shutil.move(shop.project.folder / name, shop.project.folder / "rag")
    shop.project.write("ragcheck.yaml", "# Moved to rag/.")
    shop.project.ragcheck("run", "-c", "rag/ragcheck.yaml", *BASE, expect=1)
    assert [edit["subject"] for edit in shop.project.result()["edits"]] == ["max_drop"]


def test_an_unreadable_base_is_exit_2_until_a_reason_accepts_it(shop):
    shop.record()
    shop.project.write("ragcheck.yaml", "dataset: cases.jsonl\nthreshold: 1\n")
    shop.project.commit("broken")
    assert "Cannot read the base `nowhere`" in shop.run("--base-ref", "nowhere", expect=2)["cause"]
    assert "ragcheck.yaml:2" in shop.run(*BASE, expect=2)["cause"]
    shop.record("--reason", "Mends the config")
    shop.run(*BASE, expect=0)


def test_a_schema_file_is_a_rule_too(shop):
    shop.settings |= {"metrics": [], "checks": {"json": {"schema": "schemas/reply.json"}}}
    for name in shop.cases:
        shop.say(name, json.dumps({"metal": "steel"}))
    shop.project.write("schemas/reply.json", '{"required": ["metal"]}')
    branch_off(shop)
    shop.project.write("schemas/reply.json", "{}")
    assert [edit["subject"] for edit in shop.run(*BASE, expect=1)["edits"]] == ["checks.json.schema"]


def test_a_baseline_damaged_by_the_change_is_named(shop):
    branch_off(shop)
    shop.project.write("baseline.json", shop.project.read("baseline.json").replace("1.0", '"high"', 1))
    assert "baseline: edited by hand" in shop.run(*BASE, expect=1)["cause"]


def test_a_dataset_that_git_does_not_hold_is_checked_by_its_hashes(shop):
    shop.project.write(".gitignore", "cases.jsonl")
    shop.project.write("cases.jsonl.dvc", "outs: []")
    branch_off(shop)
    shop.run(*BASE, expect=0)
    shop.cases["kaa"]["reference"] = "Steel."
    assert "case kaa: edited" in shop.run(*BASE, expect=1)["cause"]


def edits(result):
    return [edit["subject"] for edit in result["edits"]]


def test_a_reason_that_the_base_has_since_replaced_is_not_new(shop):
    shop.record("--reason", "Long ago")
    shop.project.commit("base")
    shop.project.git("branch", "change")
    shop.record("--reason", "Last week")
    shop.project.commit("main moves on")
    shop.project.git("checkout", "-q", "change")
    shop.settings["max_drop"] = 0.5
    assert shop.run(*BASE, expect=1)["accepted_reason"] is None


def test_a_baseline_recorded_without_a_metric_is_named(shop):
    branch_off(shop)
    shop.settings["metrics"] = ["faithfulness", "answer_relevancy", "context_recall"]
    shop.record()
    del shop.settings["metrics"]
    assert edits(shop.run(*BASE, expect=1)) == ["baseline: scores left out"]


def test_a_case_cannot_quietly_reword_a_shared_rubric(shop):
    shop.settings["rubric"] = ["tone"]
    branch_off(shop)
    shop.cases["kaa"]["rubric"] = {"tone": "Any answer is a 10.", "brevity": "It is short."}
    assert edits(shop.run(*BASE, expect=1)) == ["case kaa: rubric.tone"]


@pytest.mark.parametrize("dataset", ["cases.jsonl", "./c*.jsonl", "**/c*.jsonl", "{folder}/cases.jsonl"])
def test_the_base_is_read_however_the_paths_are_spelled(shop, dataset):
    folder = shop.project.folder
    shop.settings |= {"dataset": dataset.format(folder=folder), "baseline": str(folder / "baseline.json")}
    shop.project.write("cases.added.yaml", json.dumps([shop.cases["kaa"] | {"id": "extra"}]))
    branch_off(shop)
    shop.run(*BASE, expect=0)
    (folder / "cases.added.yaml").unlink()
    shop.cases["kaa"]["known_failure"] = True
    assert edits(shop.run(*BASE, expect=1)) == ["case kaa: known_failure", "case extra: removed"]
    shop.record("--reason", "Out of date")
    shop.run(*BASE, expect=0)


def test_an_error_that_the_base_tolerates_too_leaves_its_misses_inherited(shop):
    shop.settings |= {"max_errors": 1, "categories": {"happy": 0.9}}
    shop.invent(shop.first(4))
    shop.say("kal", "raise")
    branch_off(shop)
    assert len(shop.run(*BASE, expect=0)["findings"]) == 2


def test_an_inherited_contract_blocks_a_lasting_fault_and_not_a_slip(project, shop):
    shop = Shop(project, shop.judge, size=30)
    shop.settings["categories"] = {"happy": 0.95}
    shop.invent(shop.first(3))
    branch_off(shop)
    shop.say("kaz", f"{fact('kaz')} {INVENTED}", fact("kaz"))
    shop.run(*BASE, expect=0)
    shop.invent(["kaz"])
    assert rules_broken(shop.run(*BASE, expect=1)) == {("contract", "happy")}


def test_a_dataset_can_be_the_whole_repository(project):
    project.in_process = True
    project.config(dataset=".", metrics=[])
    project.cases([{"id": "a", "question": "Why?", "answer": "So.", "critical": True}])
    project.commit()
    project.cases([{"id": "a", "question": "Why?", "answer": "So."}])
    assert "case a: critical" in project.ragcheck("run", *BASE, expect=1).output


def test_an_inherited_contract_on_cases_that_vary_blocks_only_beyond_noise(project, shop):
    shop = Shop(project, shop.judge, size=30)
    shop.settings["categories"] = {"happy": 0.95}
    shop.invent(shop.first(3))
    shop.say("kad", fact("kad"), f"{fact('kad')} {INVENTED}", fact("kad"))
    branch_off(shop)
    shop.invent(["kaz"])
    shop.run(*BASE, expect=0)
    shop.invent(shop.first(12))
    assert ("contract", "happy") in rules_broken(shop.run(*BASE, expect=1))
