"""The rules of the gate and the second look, through the CLI."""

import asyncio
import json
from xml.etree import ElementTree

import pytest

from ragcheck import RagcheckError, evaluate
from tests.support.shop import INVENTED, REFUSAL, Shop, fact, rules_broken


def test_a_failure_names_the_metric_the_cases_and_the_sentence(shop):
    shop.invent(shop.first(4))
    result = shop.run(expect=1)
    assert result["findings"][0]["cases"] == shop.first(4)
    assert "Failed: faithfulness is 0.833, below its threshold of 0.85" in result["output"]
    assert INVENTED in result["output"]
    assert INVENTED in shop.project.read("ragcheck-report/report.md")
    junit = ElementTree.fromstring(shop.project.read("ragcheck-report/junit.xml"))
    assert [
        test.get("name") for test in junit.findall("testsuite[@name='cases']/testcase[failure]")
    ] == shop.first(4)


def test_contracts_critical_cases_and_known_failures(shop):
    shop.invent(["kaa"])
    assert "No baseline yet" in shop.run(expect=0)["output"]
    assert ElementTree.fromstring(shop.project.read("ragcheck-report/junit.xml")).get("failures") == "0"
    shop.settings["categories"] = {"Happy": 0.95}
    shop.cases["kaa"]["critical"] = True
    assert rules_broken(shop.run(expect=1)) == {("contract", "happy"), ("critical", "critical")}
    for name in ("kaa", "kab"):
        shop.cases[name]["known_failure"] = True
    result = shop.run(expect=0)
    assert result["metrics"]["faithfulness"]["mean"] == 1
    assert "Known failures that now pass: kab." in result["output"]


def test_seven_of_thirty_repeatable_cases_falling_by_half_fail(project, shop):
    shop = Shop(project, shop.judge, size=30)
    assert "1 sample each" in shop.record().output
    shop.invent(shop.first(7))
    result = shop.run(expect=1)
    assert rules_broken(result) == {("regression", "faithfulness")}
    assert result["run"]["extra_samples"] == 60
    assert result["cases"]["kaa"]["moved"] == ["generation"]
    assert result["cases"]["kaa"]["before"]["answer"] == fact("kaa")


def test_a_slip_gets_a_second_look_and_a_lasting_fault_does_not_survive_it(project, shop):
    shop = Shop(project, shop.judge, size=30)
    shop.cases["kaa"]["critical"] = True
    shop.record()
    shop.say("kaa", f"{fact('kaa')} {INVENTED}", fact("kaa"))
    result = shop.run(expect=0)
    assert (result["cases"]["kaa"]["flaky"], result["run"]["extra_samples"]) == (True, 2)
    assert result["metrics"]["faithfulness"]["mean"] == pytest.approx(29.5 / 30)  # not helped by the extras

    shop.say("kaa", fact("kaa"))
    shop.say("kab", REFUSAL)
    assert ("broken", "answer_rate") in rules_broken(shop.run(expect=1))


def test_a_baseline_of_a_system_that_varies_holds_three_samples(shop):
    shop.say("kaa", fact("kaa"), f"{fact('kaa')} {INVENTED}")
    assert "3 samples each" in shop.record().output
    assert "violet" not in shop.project.read("baseline.json")
    assert shop.run(expect=0)["cases"]["kaa"]["before"]["scores"]["faithfulness"] == pytest.approx(2 / 3)


def test_unchanged_outputs_need_no_request_and_no_cache(shop):
    shop.invent(shop.first(4))
    shop.add("weather", category="out_of_scope")
    first = shop.run(expect=1)
    shop.record()
    (shop.project.folder / ".ragcheck").rename(shop.project.folder / "gone")
    again = shop.run(expect=1)
    assert not shop.judge.requests
    for name, case in first["cases"].items():
        assert (again["cases"][name]["sentences"], again["cases"][name]["scores"]) == (
            case["sentences"],
            case["scores"],
        )


def test_a_changed_answer_reuses_the_retrieval_scores(shop):
    shop.record()
    shop.say("kaa", f"{fact('kaa')} Its lid is violet.")
    done = shop.ragcheck("run", "--dry-run", expect=0)
    assert "judge 1 of 12 cases: about 1 request," in done.output
    assert not shop.judge.requests
    assert shop.run(expect=0)["run"]["reused"] == 12 * 4 - 2


def test_a_stopped_run_resumes_without_paying_again(shop):
    shop.settings["judge"] |= {"max_requests": 5, "concurrency": 1}
    assert "max_requests" in shop.run(expect=2)["cause"]
    assert len(shop.judge.requests) == 5
    shop.settings["judge"]["max_requests"] = 100
    shop.run(expect=0)
    assert len(shop.judge.requests) == 7


def test_a_better_baseline_is_replaced_only_with_a_reason(shop):
    shop.record()
    recorded = shop.project.read("baseline.json")
    shop.invent(["kaa"])
    assert "faithfulness: 1.000 -> 0.958" in shop.record(expect=2).output
    assert shop.project.read("baseline.json") == recorded
    shop.record("--reason", "Longer answers", "--only", "kaa")
    assert len(json.loads(shop.project.read("baseline.json"))["cases"]) == 12


def test_a_real_gain_says_how_to_lock_it_in(shop):
    shop.invent(shop.first(3))
    shop.record()
    for name in shop.cases:
        shop.say(name, fact(name))
    assert "Really improved: faithfulness. To lock it in" in shop.run(expect=0)["output"]
    shop.record()


def test_a_baseline_that_cannot_be_compared_stops_the_run(shop):
    shop.record("--only", "kaa")
    assert "matches only 1 of 12 cases (11 new" in shop.run(expect=2)["cause"]
    shop.record()
    shop.settings["judge"]["model"] = "other"
    assert "Record it again" in shop.run(expect=2)["cause"]
    shop.project.write("baseline.json", shop.project.read("baseline.json")[:500])
    assert "baseline.json is damaged" in shop.run(expect=2)["cause"]
    shop.record("--reason", "It was cut off")


@pytest.mark.parametrize(
    ("command", "name"), [("baseline", "baseline.json"), ("run", "ragcheck-report/report.md")]
)
def test_no_command_overwrites_a_foreign_file(shop, command, name):
    shop.project.write(name, "mine")
    shop.ragcheck(command, expect=2)
    assert shop.project.read(name) == "mine"


def test_reports_and_cache_keep_out_of_git_and_can_hide_the_passages(shop):
    shop.invent(shop.first(4))
    shop.save()
    shop.project.commit()
    assert "violet" not in shop.run("--hide-passages", expect=1)["output"]
    assert not shop.project.git("status", "--porcelain")
    for path in (shop.project.folder / "ragcheck-report").iterdir():
        assert "violet" not in path.read_text()


def test_hostile_text_stays_text_in_the_log_and_in_junit(shop):
    for name in shop.first(4):
        shop.say(name, "\n::error::x ##[error]y \x1b[31m \x00 ]]> <a> & penguins dance.")
    output = shop.run(expect=1)["output"]
    assert not any(command in output for command in ("::error", "##[", "\x1b"))
    assert (
        "<a> &"
        in ElementTree.fromstring(shop.project.read("ragcheck-report/junit.xml"))
        .find("testsuite[@name='cases']/testcase/failure")
        .text
    )


def test_evaluate_works_inside_a_running_loop(shop):
    shop.save()

    async def inside():
        return evaluate(shop.project.folder / "ragcheck.yaml", out=shop.project.folder / "ragcheck-report")

    result = asyncio.run(inside())
    assert result.verdict == shop.project.result()["verdict"] == "pass"
    with pytest.raises(RagcheckError, match="Did you mean `kaa`"):
        evaluate(shop.project.folder / "ragcheck.yaml", out=None, only=["kaaa"])


def test_a_baseline_that_a_formatter_has_sorted_is_still_ours(shop):
    shop.record()
    baseline = json.loads(shop.project.read("baseline.json"))
    shop.project.write("baseline.json", json.dumps(baseline, indent=2, sort_keys=True))
    assert "by hand" not in shop.run(expect=0)["output"]
    shop.record()


def test_a_dataset_that_has_lost_most_of_its_cases_stops_the_run(shop):
    shop.record()
    shop.cases = {name: shop.cases[name] for name in shop.first(5)}
    assert "7 missing" in shop.run(expect=2)["cause"]


def test_a_dry_run_says_when_the_pipeline_gave_nothing_to_estimate(shop):
    shop.add("naked", fact("naked"))
    assert "1 of 13 cases got no answer to judge" in shop.ragcheck("run", "--dry-run", expect=0).output


def test_a_second_look_at_a_pass_rate_covers_the_cases_that_passed_too(project, shop):
    shop = Shop(project, shop.judge, size=30)
    shop.settings |= {"metrics": [], "checks": {"contains": "steel"}, "thresholds": {"checks": 0.95}}
    shop.record()
    for name in ("kaa", "kab"):
        shop.say(name, "Tin.", fact(name))
    for name in ("kac", "kad"):
        shop.say(name, fact(name), "Tin.")
    assert shop.run(expect=1)["checks"]["contains"]["mean"] == pytest.approx(28 / 30)


def test_a_threshold_on_what_is_not_scored_warns_and_an_unknown_name_is_refused(shop):
    shop.settings["thresholds"] = {"accuracy": 8}
    assert "accuracy has a threshold but is not in" in shop.run(expect=0)["output"]
    shop.settings["thresholds"] = {"acuracy": 8}
    assert "`thresholds.acuracy` names no metric" in shop.run(expect=2)["cause"]
