import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ragcheck
from ragcheck.records.score import Span
from ragcheck.review.draft import Draft
from ragcheck.text.sentences import split_sentences
from tests.review.shop import BAD, GOOD, INVENTED, MENDED, PASSAGE, cases, is_rewrite, rewriting, run
from tests.support.fake_judge import FakeJudge, error

STILL_WRONG = ("Penguins deliver parcels overnight.", "Dragons guard our warehouse.", MENDED)


@pytest.fixture
def judge():
    with FakeJudge(rewriting(MENDED)) as fake:
        yield fake


@pytest.fixture
def repair(project, judge):
    def call(answer, engine="audit", contexts=(PASSAGE,)):
        config = project.config(judge=judge.settings(engine=engine))
        return ragcheck.repair(answer, contexts, question="How do returns work?", config=config)

    return call


@pytest.mark.parametrize("engine", ["audit", "ragas"])
def test_only_the_flagged_sentence_changes(repair, engine):
    answer = f"  Returns  are free. 🎉\r\n\r\n- {INVENTED}\t\r\n- Refunds go to the original card.  \n"
    done = repair(answer, engine)
    assert (done.status, done.answer) == ("repaired", answer.replace(INVENTED, MENDED))
    assert [(answer[c.start : c.end], c.after) for c in done.changes] == [(INVENTED, MENDED)]


def test_with_no_config_the_local_judge_deletes_what_it_flags(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = ragcheck.repair(BAD, [{"text": PASSAGE, "source": "returns.md", "score": 0.8}])
    assert (done.status, done.answer) == ("repaired", GOOD)


def test_a_clean_answer_is_left_alone(repair, judge):
    done = repair(GOOD)
    assert (done.status, done.answer) == ("clean", GOOD)
    assert not any(map(is_rewrite, judge.requests))


def test_a_second_round_can_succeed(repair, judge):
    judge.hook = rewriting(STILL_WRONG[0], MENDED)
    assert repair(BAD).answer == BAD.replace(INVENTED, MENDED)


def test_after_two_rounds_the_sentence_is_deleted_and_the_rest_judged(repair, judge):
    judge.hook = rewriting(*STILL_WRONG)
    done = repair(BAD)
    assert (done.status, done.answer) == ("repaired", GOOD)
    assert [is_rewrite(request) for request in judge.requests] == [False, True, False, True, False, False]


def test_an_answer_with_no_claim_left_is_not_called_repaired(repair, judge):
    judge.hook = rewriting("")
    assert repair(f"{INVENTED} Hope this helps!").status == "emptied"
    assert repair(INVENTED).status == "emptied"
    assert repair(GOOD, contexts=[]).status == "emptied"


def test_an_answer_that_cannot_be_judged_again_is_an_error_and_stays_as_it_was(repair, judge):
    rewrite = rewriting("Returns are within 30 days.")
    judge.hook = lambda request: rewrite(request) or (error(400) if "are within" in request.text else None)
    done = repair(BAD)
    assert (done.status, done.answer, done.changes) == ("error", BAD, ())
    assert "400" in done.error


def test_a_reply_that_skips_a_sentence_is_an_error(repair, judge):
    judge.hook = lambda request: {"rewrites": []} if is_rewrite(request) else None
    assert "each number from 1 to 1" in repair(BAD).error


def test_a_sentence_that_is_flagged_only_later_is_not_touched(repair, judge):
    rewrite = rewriting(MENDED)

    def hook(request):
        if is_rewrite(request) or INVENTED in request.text:
            return rewrite(request)
        reply = request.usual_reply
        reply["answer"]["A1"] = {"evidence": [], "label": "no_source"}
        return reply

    judge.hook = hook
    done = repair(BAD)
    assert (done.status, done.answer) == ("flagged", BAD.replace(INVENTED, MENDED))


def test_json_is_never_cut_up(repair):
    assert "answer_field" in repair(json.dumps({"response": BAD})).error


def test_it_works_inside_a_running_event_loop(repair):
    async def handler():
        return repair(BAD)

    assert asyncio.run(handler()).status == "repaired"


def test_the_command_writes_a_diff_and_changes_nothing_else(project, judge):
    run(project, judge, cases(good=1, bad=2))
    kept = {name: project.read(name) for name in ("golden/cases.jsonl", "ragcheck-report/result.json")}
    assert "Repaired 2 of 2" in project.ragcheck("repair", expect=0).stdout
    diff = project.read("ragcheck-report/repair.diff")
    assert f" Returns are free.\n-{INVENTED}\n+{MENDED}\n Refunds go" in diff
    assert "good-0" not in diff
    assert kept == {name: project.read(name) for name in kept}

    [one] = json.loads(project.ragcheck("repair", "--only", "bad-1", "--json", expect=0).stdout)["repairs"]
    assert (one["id"], one["answer"]) == ("bad-1", BAD.replace(INVENTED, MENDED))

    project.write("ragcheck-report/repair.diff", "my notes")
    assert "did not make it" in project.ragcheck("repair", expect=2).stderr


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Keep. Drop. Keep.", "Keep. Keep."),
        ("Drop. Keep.", "Keep."),
        ("Keep. Drop. Drop.\nKeep.", "Keep.\nKeep."),
        ("- Keep.\r\n- Drop.\r\n- Keep.", "- Keep.\r\n- Keep."),
        ("1. Drop. Keep.\n2. Drop.", "1. Keep."),
        ("Keep.\n\nDrop.\n\nKeep.", "Keep.\n\nKeep."),
        ("保留。Drop.保留。", "保留。保留。"),
    ],
)
def test_a_deleted_sentence_leaves_no_gap_or_bare_bullet(text, left):
    spans = [Span(at, at + 5) for at in range(len(text)) if text.startswith("Drop.", at)]
    draft = Draft(text, spans)
    for span in spans:
        draft.replace(span, "")
    assert draft.text == left


@given(st.lists(st.tuples(st.sampled_from([" ", "  ", "\n", "\r\n- ", "\n\n"]), st.integers(0, 2))))
def test_edits_never_disturb_the_other_sentences(layout):
    text = "".join(f"{gap}This is sentence number {n} here." for n, (gap, _) in enumerate(layout))
    spans = split_sentences(text)
    wanted = [(span.of(text), "", "It is new.")[fate] for span, (_, fate) in zip(spans, layout, strict=True)]
    draft = Draft(text, spans)
    for span, sentence in zip(spans, wanted, strict=True):
        draft.replace(span, sentence)
    assert [span.of(draft.text) for span in split_sentences(draft.text)] == list(filter(None, wanted))
    assert [draft.sentence(span) for span in draft.places] == list(filter(None, wanted))
