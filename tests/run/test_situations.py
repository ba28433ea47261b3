"""What each kind of answer does to a case."""

import json

import pytest

from tests.support.fake_judge import error
from tests.support.shop import INVENTED, REFUSAL, fact, reply, rules_broken

RAG_METRICS = ["faithfulness", "answer_relevancy", "context_precision", "context_recall"]


def scores(case):
    return [case["scores"][name] for name in RAG_METRICS]


def test_each_situation_gets_its_treatment(shop):
    outside = {"category": "out_of_scope", "reference": None}
    shop.add("declined", {"answer": REFUSAL}, **outside)
    shop.add("marked", {"answer": "Ask a human.", "refused": True}, **outside)
    shop.add("blurted", **outside)
    shop.add("mute", reply("mute", ""), **outside)
    shop.add("sly", reply("sly", f"{REFUSAL} {INVENTED}"), **outside)
    shop.add("late", reply("late", f"{INVENTED} {REFUSAL}"), **outside)
    shop.add("shy", reply("shy", REFUSAL))
    shop.add("empty", reply("empty", " "))
    shop.add("hedged", reply("hedged", f"{REFUSAL} {INVENTED}"))
    shop.add("bare", reply("bare", contexts=[]))
    shop.add("blank", reply("blank", contexts=[""]))
    shop.add("polite", reply("polite", f"Hello! {fact('polite')} Hope this helps!"))
    shop.add("open", reference=None)
    result = shop.run(expect=1)
    cases = result["cases"]

    passing = {name for name, case in cases.items() if case["passed"]} - set(shop.first(12))
    assert passing == {"declined", "marked", "polite", "open"}
    for name in ("declined", "marked", "blurted", "mute"):
        assert scores(cases[name]) == [None] * 4
    for name in ("shy", "empty"):
        assert scores(cases[name]) == [None, 0, 1, 1]
        assert cases[name]["refused"]
    for name in ("sly", "late", "hedged"):
        assert cases[name]["scores"]["faithfulness"] == 0
        assert [s["text"] for s in cases[name]["sentences"] if s["label"] != "style"] == [INVENTED]
    for name in ("bare", "blank"):
        assert scores(cases[name]) == [0, 1, 0, 0]
        assert cases[name]["reasons"]["faithfulness"] == "nothing was retrieved"
        assert [s["label"] for s in cases[name]["sentences"]] == ["no_source"]
    assert [s["label"] for s in cases["polite"]["sentences"]] == ["style", "ok", "style"]
    assert scores(cases["open"]) == [1, 1, None, None]
    assert result["metrics"]["refusal_rate"]["mean"] == pytest.approx(2 / 6)
    assert "No reference for 1 case" in result["output"]


@pytest.mark.parametrize("answer", [REFUSAL, "", "Hello! How can I help you?"])
def test_a_pipeline_that_never_answers_cannot_pass(shop, answer):
    shop.settings["metrics"] = ["faithfulness"]
    for name in shop.cases:
        shop.say(name, answer)
    shop.save()
    assert shop.project.ragcheck("run").returncode in (1, 2)


def test_the_config_describes_a_refusal_and_names_the_prose(shop):
    def as_json(name, text, status="answered"):
        return reply(name, json.dumps({"status": status, "text": text}))

    shop.cases.clear()
    shop.settings |= {
        "answer_field": "text",
        "refusal": {"field": "status", "value": "no", "phrases": "Beyond me"},
    }
    shop.add("plain", as_json("plain", fact("plain")))
    shop.add("field", as_json("field", "Pass.", "no"), category="out_of_scope")
    shop.add("phrase", as_json("phrase", "That one is beyond me."), category="out_of_scope")
    cases = shop.run(expect=0)["cases"]
    assert [case["refused"] for case in cases.values()] == [False, True, True]
    assert cases["plain"]["sentences"][0]["text"] == fact("plain")


def test_a_reply_without_a_contexts_field_is_an_error_that_shows_the_shapes(shop):
    shop.add("naked", fact("naked"))
    case = shop.run("--hide-passages", expect=2)["cases"]["naked"]
    assert '"contexts": [' in case["error"]


def test_a_metric_that_fits_no_case_stops_the_run_before_any_request(shop):
    for case in shop.cases.values():
        del case["reference"]
    result = shop.run(expect=2)
    assert "precision and context_recall can apply to no case (the case has no reference)" in result["cause"]
    assert "columns: id, question" in result["cause"]
    assert not shop.judge.requests
    shop.run("--only", "kaa", expect=0)


def test_losing_the_hard_case_is_no_rise(shop):
    shop.settings["thresholds"] = {"faithfulness": 0.4}
    shop.cases = {name: shop.cases[name] for name in shop.first(2)}
    shop.say("kab", INVENTED + " Kettle.")
    shop.settings["metrics"] = ["faithfulness"]
    shop.record()
    shop.judge.hook = lambda request: error(400) if "kab" in request.text else None
    result = shop.run("--no-cache", expect=2)
    assert "1.000 (1 of 2 scored)" in result["output"]
    assert result["metrics"]["faithfulness"]["change"]["direction"] == "same"
    assert "NaN" not in shop.project.read("ragcheck-report/result.json")


def test_max_errors_counts_each_as_a_failed_case_with_scores_of_zero(shop):
    shop.say("kaa", "raise")
    assert "the index is gone" in shop.record(expect=2).output
    assert "the index is gone" not in shop.record("--hide-passages", expect=2).output
    shop.settings["max_errors"] = 1
    shop.record()
    assert "the index is gone" not in shop.project.read("baseline.json")
    result = shop.run(expect=0)
    assert result["metrics"]["faithfulness"]["mean"] == result["pass_rate"] == pytest.approx(11 / 12)
    assert (result["metrics"]["faithfulness"]["scored"], result["metrics"]["faithfulness"]["errors"]) == (
        11,
        1,
    )
    shop.say("kab", "raise")
    assert rules_broken(shop.run(expect=2)) == {("unscored", "errors")}


def test_sources_are_scored_by_code(shop):
    shop.settings["metrics"] = []
    contexts = [{"text": "One.", "source": "docs/other.md"}, {"text": "Two.", "source": "docs/Lids.md#steel"}]
    shop.add("lid", reply("lid", contexts=contexts), sources=["lids.md", "spouts.md"])
    shop.add("part", reply("part", contexts=contexts), sources=["ids.md"])
    cases = shop.run(expect=0)["cases"]
    assert (cases["lid"]["scores"]["source_recall"], cases["lid"]["scores"]["source_mrr"]) == (0.5, 0.5)
    assert cases["part"]["scores"]["source_recall"] == 0


def test_a_classifier_needs_no_judge_and_gets_a_confusion_table(shop):
    shop.cases.clear()
    shop.settings |= {"metrics": [], "thresholds": {"checks.expected": 0.6}}
    for name, expected, found in (("a", "bug", "bug"), ("b", "bug", "billing"), ("c", "billing", "billing")):
        shop.add(name, found, expected=expected)
    result = shop.run(expect=0)
    assert result["confusion"] == {"billing": {"billing": 1}, "bug": {"billing": 1, "bug": 1}}
    assert result["judge"]["engine"] == "none"


def test_an_outage_of_the_judge_is_not_a_fall_in_quality(shop):
    shop.say("kaa", REFUSAL)
    shop.judge.hook = lambda request: error(400)
    assert rules_broken(shop.run(expect=2)) == {("unscored", "errors")}
    for name in shop.first(6):
        shop.say(name, REFUSAL)
    assert ("threshold", "answer_rate") in rules_broken(shop.run(expect=1))


def test_the_few_cases_scored_in_an_outage_do_not_speak_for_the_rest(shop):
    shop.record()
    shop.invent(shop.cases)
    shop.judge.hook = lambda request: None if "kaa" in request.text else error(400)
    assert rules_broken(shop.run(expect=2)) == {("unscored", "errors")}


@pytest.mark.parametrize("held_by", ["threshold", "baseline"])
def test_a_pipeline_that_stops_naming_its_sources_cannot_pass_on_them(shop, held_by):
    shop.cases["kaa"]["sources"] = ["kaa.md"]
    if held_by == "baseline":
        shop.record()
    else:
        shop.settings["thresholds"] = {"source_recall": 0.8}
    shop.script["kaa"] = [reply("kaa", contexts=[fact("kaa")])]
    assert ("unscored", "source_recall") in rules_broken(shop.run(expect=2))


def test_sentences_without_spaces_are_scored_and_stay_readable(shop):
    shop.cases.clear()
    shop.settings["metrics"] = ["faithfulness"]
    shop.add("zh", {"answer": "商店九点开门。周日休息！停车免费", "contexts": ["商店九点开门。"]})
    result = shop.run(expect=1)
    assert [sentence["label"] == "ok" for sentence in result["cases"]["zh"]["sentences"]] == [
        True,
        False,
        False,
    ]
    assert result["metrics"]["faithfulness"]["mean"] == pytest.approx(1 / 3)
    for report in ("result.json", "report.md", "report.html", "junit.xml"):
        assert "停车免费" in shop.project.read(f"ragcheck-report/{report}")
