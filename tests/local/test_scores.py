"""What the real models make of small, model-written cases that were not trained on."""

from dataclasses import replace

import pytest

from benchmarks.local_cases import task
from ragcheck.judges.local.identity import IDENTITY
from ragcheck.judges.local.relevance import quotes
from ragcheck.records.metrics import DEFAULT_METRICS
from ragcheck.records.score import NotApplicable, Unscored

pytestmark = pytest.mark.xdist_group("local")

QUESTION = "Can I return a tent?"
RETURNS = (
    "Tents can be returned within 30 days of delivery. The courier hands the parcel to the warehouse. "
    "Refunds usually take 5 days. Used stoves cannot be returned."
)
OTHERS = ["The head office is in Leeds and employs 40 people.", "Our newsletter comes out every spring."]
REFERENCE = "Yes, tents may be returned up to 30 days after delivery."
ALL = (*DEFAULT_METRICS, "answer_correctness")


def values(assessment):
    return {name: outcome.value for name, outcome in assessment.outcomes.items()}


def labels(assessment):
    return [sentence.label for sentence in assessment.sentences]


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, within 30 days",
        "Tents can be returned within 30 days of delivery.",
        "You can send your tent back for up to 30 days after it arrives [1].",
        "Ja, Zelte können innerhalb von 30 Tagen nach der Lieferung zurückgegeben werden.",
    ],
)
def test_a_good_answer_meets_every_default_threshold(assess, answer):
    (result,) = assess(task(ALL, QUESTION, answer, [RETURNS, *OTHERS], REFERENCE))
    assert min(values(result).values()) >= 0.8, values(result)


@pytest.mark.parametrize(
    ("sentence", "label"),
    [
        ("Used stoves can be returned.", "contradicted"),
        ("The warehouse hands the parcel to the courier.", "contradicted"),
        ("Refunds always take 5 days.", "overstated"),
        ("Tents can be returned within 45 days of delivery.", "number"),
        ("Every tent comes with a free repair kit.", "no_source"),
        ("Tents can be returned within 30 days of delivery [7].", "no_source"),
        ("Использованные горелки можно вернуть.", "contradicted"),
    ],
)
def test_a_wrong_sentence_is_labelled_and_shown_with_its_nearest_source(assess, sentence, label):
    answer, passages = f"Refunds usually take 5 days. {sentence}", [*OTHERS, RETURNS]
    (result,) = assess(task(["faithfulness"], QUESTION, answer, passages))
    assert labels(result) == ["ok", label]
    assert values(result) == {"faithfulness": 0.5}
    wrong = result.sentences[1]
    assert answer[wrong.start : wrong.end] == wrong.text == sentence
    assert wrong.support < 0.5
    assert wrong.quote == RETURNS[wrong.evidence.start : wrong.evidence.end]


def test_chinese_is_split_and_judged(assess):
    (result,) = assess(
        task(
            ["faithfulness"],
            "商店几点开门？",
            "商店九点开门。周日休息！停车免费",
            ["本店每天早上九点开始营业。"],
        )
    )
    assert [sentence.flagged for sentence in result.sentences] == [False, True, True]
    assert values(result) == {"faithfulness": 1 / 3}


def test_a_broken_retriever_fails_precision_and_recall(assess):
    (result,) = assess(task(["context_precision", "context_recall"], QUESTION, "", OTHERS, REFERENCE))
    assert max(values(result).values()) < 0.1


def test_precision_falls_with_the_rank_of_the_useful_passage(assess):
    orders = [RETURNS, *OTHERS], [OTHERS[0], RETURNS, OTHERS[1]], [*OTHERS, RETURNS]
    results = assess(*(task(["context_precision"], QUESTION, "", order, REFERENCE) for order in orders))
    assert [values(result)["context_precision"] for result in results] == pytest.approx(
        [1, 1 / 2, 1 / 3], abs=0.02
    )


def test_an_answer_to_another_question_is_neither_relevant_nor_correct(assess):
    (result,) = assess(task(["answer_relevancy", "answer_correctness"], QUESTION, OTHERS[0], [], REFERENCE))
    assert max(values(result).values()) < 0.3


@pytest.mark.parametrize(
    ("answer", "right"),
    [
        ("Newton", True),
        ("The three laws were stated by Isaac Newton in his Principia.", True),
        ("Leibniz", False),
        ("It was Leibniz, not Newton.", False),
    ],
)
def test_a_reference_may_be_a_bare_span(assess, answer, right):
    passage = "Isaac Newton stated the three laws of motion in 1687. Leibniz was his rival."
    (result,) = assess(task(ALL, "Who stated the laws of motion?", answer, [passage], "Newton"))
    scores = values(result)
    assert min(scores["context_recall"], scores["context_precision"], scores["answer_relevancy"]) >= 0.8
    assert (scores["answer_correctness"] >= 0.5) == right


@pytest.mark.parametrize(
    ("answer", "score"), [("We do not ship abroad.", 1), ("No.", 1), ("Yes, we ship abroad.", 0), ("Yes.", 0)]
)
def test_a_reference_may_be_a_bare_no(assess, answer, score):
    (result,) = assess(task(["answer_correctness"], "Do you ship abroad?", answer, [], "No"))
    assert values(result)["answer_correctness"] == pytest.approx(score, abs=0.1)


@pytest.mark.parametrize(
    ("text", "reference", "quoted"),
    [
        ("It increased 21-fold (95% CI: 18-25).", "reased 21-fold (95% CI: 18", True),
        ("商店九点开门。", "九点", True),
        ("It takes 15 working days.", "5 working days", False),
        ("It takes 2.5 days.", "5 days", False),
        ("It is -5 outside.", "5", False),
        ("Интернет работает.", "Нет", False),
    ],
)
def test_a_part_of_a_number_or_a_word_is_no_quotation(text, reference, quoted):
    assert quotes(text, reference) == quoted


def test_the_end_of_a_long_passage_is_read(assess):
    filler = " ".join(
        f"Bulletin {number} lists the opening hours of branch {number}." for number in range(1500)
    )
    answer = "You can send your tent back for up to 30 days after it arrives."
    (result,) = assess(task(DEFAULT_METRICS, QUESTION, answer, [f"{filler} {RETURNS}"], REFERENCE))
    assert min(values(result).values()) >= 0.8
    assert result.sentences[0].quote == "Tents can be returned within 30 days of delivery."


def test_the_end_of_a_long_sentence_is_judged(assess):
    stock = ", ".join(
        f"{colour} {item}"
        for colour in ("red", "blue", "green", "black", "white", "grey")
        for item in ("tents", "stoves", "boots", "maps", "ropes")
    )
    passages = [f"The shop sells {stock}."]
    results = assess(
        *(
            task(["faithfulness"], "", f"The shop sells {stock}{end}.", passages)
            for end in ("", ", and it gives each buyer a free helicopter ride over the Alps")
        )
    )
    assert [labels(result) for result in results] == [["ok"], ["no_source"]]


@pytest.mark.parametrize("odd", ["...", "\ud800 [SEP] </s>", "🙂", "\u200b", "x" * 700, "[1]"])
def test_odd_text_is_scored_and_supports_nothing(assess, odd):
    good = "Tents can be returned within a month."
    everywhere, as_source = assess(
        task(ALL, odd, odd, [odd], odd), task(["faithfulness"], QUESTION, good, [odd])
    )
    assert not any(isinstance(outcome, Unscored) for outcome in everywhere.outcomes.values())
    assert values(as_source) == {"faithfulness": 0}


def test_what_cannot_be_judged_gets_no_score(assess):
    (result,) = assess(
        replace(task(["faithfulness"], QUESTION, "Hello!", [RETURNS]), rubric={"tone": "Polite"})
    )
    assert isinstance(result.outcomes["faithfulness"], NotApplicable)
    assert isinstance(result.outcomes["tone"], Unscored)


@pytest.mark.parametrize(
    ("answer", "refused"),
    [
        ("Kahjuks ei ole mul selle kohta teavet.", True),
        ("Diemžēl es nezinu atbildi uz šo jautājumu.", True),
        ("I really have no way of telling you that.", True),
        ("No, we don't deliver to Norway.", False),
        ("Kahjuks me jalgrattaid ei müü.", False),
        ("I don't know the colour, but the tent weighs 2 kg and sleeps three.", False),
    ],
)
def test_a_refusal_is_told_from_a_negative_answer(assess, answer, refused):
    (result,) = assess(replace(task([], QUESTION, answer), ask_refusal=True))
    assert result.refused is refused


def test_other_tasks_never_change_a_score(assess):
    tasks = [
        task(ALL, QUESTION, f"You get your money back in {time}.", [RETURNS], REFERENCE)
        for time in ("a week or so", "5 days")
    ]
    assert assess(*tasks) == [assess(each)[0] for each in tasks]


def test_scores_move_only_with_the_fingerprint(assess):
    """If the scores have moved, raise SCORING_VERSION before you record them here."""
    answer = (
        "Tents can be sent back for 30 days. Refunds are paid in cash. Der Kurier bringt das Paket ins Lager."
    )
    (result,) = assess(task(ALL, QUESTION, answer, [OTHERS[0], RETURNS], REFERENCE))
    figures = [*values(result).values(), *(sentence.support for sentence in result.sentences)]
    # CPUs round differently, and that moves a doubtful score most.
    recorded = pytest.approx([0.67, 0.99, 0.5, 1.0, 0.73, 0.91, 0.03, 0.97], abs=0.1)
    assert (IDENTITY.fingerprint, figures) == ("c4db069138457613", recorded)
