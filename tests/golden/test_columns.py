"""Which column becomes what."""

import csv
import io
import json

import pytest

from ragcheck.records.output import Passage, ToolCall


def table(*rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def seen(case):
    output = case.recorded
    contexts = output and output.contexts and [passage.text for passage in output.contexts]
    return case.question, case.reference, output and output.answer, contexts


WHOLE = ("Q", "R", "A", ["C"])
ASKED = ("Q", "R", None, None)
TALK = [{"role": "user", "content": "Q"}]


@pytest.mark.parametrize("pipeline", [False, True])
@pytest.mark.parametrize(
    ("row", "wanted"),
    [
        ({"question": "Q", "answer": "A", "contexts": ["C"], "ground_truth": "R"}, WHOLE),
        ({"question": "Q", "answer": "A", "contexts": ["C"], "ground_truths": ["R"]}, WHOLE),
        (
            {
                "user_input": "Q",
                "response": "A",
                "retrieved_contexts": ["C"],
                "reference": "R",
                "reference_contexts": ["I"],
                "rubrics": None,
            },
            WHOLE,
        ),
        (
            {
                "input": "Q",
                "actualOutput": "A",
                "expectedOutput": "R",
                "retrievalContext": ["C"],
                "context": ["I"],
            },
            WHOLE,
        ),
        (
            {"input": "Q", "actual_output": "A", "expected_output": "R", "context": ["I"]},
            ("Q", "R", "A", None),
        ),
        ({"input": "Q", "actual_output": None, "expected_output": "R", "retrieval_context": None}, ASKED),
        ({"query": "Q", "reference_answer": "R", "response": "A", "contexts": ["C"]}, WHOLE),
        ({"query": "Q", "ground_truth": "R", "response": "A", "context": "C"}, WHOLE),
        (
            {
                "query_id": 1,
                "query": "Q",
                "gt_answer": "R",
                "response": "A",
                "retrieved_context": [{"doc_id": 1, "text": "C"}],
            },
            WHOLE,
        ),
        ({"question": "Q", "answer": "R", "predicted_answer": "A", "contexts": ["C"]}, WHOLE),
        (
            {
                "questions": ["Q"],
                "ground_truth_answers": ["R"],
                "predicted_answers": ["A"],
                "retrieved_documents": [[{"content": "C"}]],
            },
            WHOLE,
        ),
        ({"inputs": {"question": "Q"}, "outputs": {"answer": "R"}, "metadata": {}}, ASKED),
        ({"inputs": {"frage": "Q"}, "outputs": {"text": "R"}}, ASKED),
        ({"inputs": "Q", "ground_truth": "R"}, ASKED),
        (
            {"inputs": {"question": "Q"}, "outputs": "A", "expectations": {"expected_facts": ["R", "S"]}},
            ("Q", "R\nS", "A", None),
        ),
        (
            {
                "inputs": {"messages": TALK},
                "outputs": {"response": "A"},
                "expectations": {"expected_response": "R"},
            },
            ("Q", "R", "A", None),
        ),
        (
            {
                "request": {"messages": TALK},
                "expected_response": "R",
                "response": "A",
                "retrieved_context": [{"content": "C"}],
            },
            WHOLE,
        ),
        ({"request": "Q", "expected_response": "R", "expected_retrieved_context": [{"doc_uri": "d"}]}, ASKED),
        (
            {"conversation": {"messages": [*TALK, {"role": "assistant", "content": "A", "context": "C"}]}},
            ("Q", None, "A", ["C"]),
        ),
        ({"tests": [{"vars": {"topic": "Q"}, "assert": [{"type": "factuality", "value": "R"}]}]}, ASKED),
        ({"Question": "Q", "Question Type": "T", "prompt": "P", "TRUTH": "R"}, ASKED),
    ],
)
def test_other_tools_rows_need_no_mapping(folder, row, wanted, pipeline):
    case = folder.case("a.json", json.dumps(row), pipeline=pipeline)
    assert seen(case) == wanted
    assert case.inputs == {}


@pytest.mark.parametrize(
    ("header", "pipeline", "columns", "wanted", "note"),
    [
        ("question,answer", True, {}, ("Q", "A", None, None), "`columns: {answer: answer}`"),
        ("question,answer", False, {}, ("Q", None, "A", None), "`columns: {reference: answer}`"),
        ("question,answer,contexts", True, {}, ("Q", None, "A", ["C"]), "`columns: {reference: answer}`"),
        (
            "question,answer",
            False,
            {"reference": "Answer"},
            ("Q", "A", None, None),
            "reference from `answer`",
        ),
        ("input,actual_output,context", False, {}, ("Q", None, "A", None), "`columns: {contexts: context}`"),
        (
            "input,actual_output,context",
            False,
            {"contexts": "context"},
            ("Q", None, "A", ["C"]),
            "contexts from",
        ),
    ],
)
def test_a_doubtful_column_is_reported_and_can_be_settled(folder, header, pipeline, columns, wanted, note):
    row = "Q,A,C"[: 2 * header.count(",") + 1]
    dataset = folder.load("a.csv", f"{header}\n{row}\n", pipeline=pipeline, columns=columns)
    assert seen(dataset.cases[0]) == wanted
    assert note in "\n".join(dataset.mapping_notes)


def test_two_columns_for_one_field_must_be_settled(folder):
    folder.write("a.csv", "question,ground_truth,expected_output\nQ,R,S\n")
    assert "`columns: {reference: ground_truth}`" in folder.error("a.csv")
    case = folder.case("a.csv", columns={"reference": "expected_output"})
    assert (case.reference, case.metadata) == ("S", {"ground_truth": "R"})


def test_columns_can_fill_expected_fields_and_inputs(folder):
    columns = {"question": "Frage", "expected.category": "Category", "inputs.top_k": "k"}
    case = folder.case(
        "a.csv", "Our list\nFrage;Category;k;expected.urgent;Owner\nQ;007;3;true;ops\n", columns=columns
    )
    assert (case.category, case.expected) == ("happy", {"category": "007", "urgent": True})
    assert (case.inputs, case.metadata) == ({"top_k": 3}, {"Owner": "ops"})


def test_columns_reach_into_nested_rows(folder):
    row = {"data": {"q": "Q"}, "outputs": {"priority": "HIGH", "score": 1}}
    case = folder.case("a.jsonl", json.dumps(row), columns={"question": "data.q", "answer": "outputs"})
    assert (case.question, json.loads(case.recorded.answer)) == ("Q", row["outputs"])


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"refrence": "gold"}, "Did you mean `reference`?"),
        ({"gold": "reference"}, "The field comes first: `reference: gold`"),
        ({"reference": "golt"}, "no such column. Did you mean `gold`?"),
    ],
)
def test_a_wrong_mapping_is_refused(folder, columns, message):
    assert message in folder.error("a.csv", "question,gold\nQ,R\n", columns=columns)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("critcal: true", "a.yaml:3: unknown key `critcal`. Did you mean `critical`?"),
        ("refrence: R", "Did you mean `reference`?"),
        ("known_failures: true", "Did you mean `known_failure`?"),
        ("ground_truht: R", "Did you mean `reference`?"),
        ("checks:\n    contain: x", "a.yaml:4: unknown key `checks.contain`. Did you mean `contains`?"),
        ("contains: x", "Did you mean `checks.contains`?"),
        ("critical: maybe", "a.yaml:3: `critical` should be yes or no"),
        ("expected_tools: [{args: {}}]", "a.yaml:3: `expected_tools` holds a tool call without `name`"),
        ("history: [{text: hi}]", "a.yaml:3: `history` should be a list of turns"),
    ],
)
def test_a_slip_in_a_case_is_an_error(folder, line, message):
    assert message in folder.error("a.yaml", f"- {{question: A, critical: true}}\n- question: B\n  {line}\n")


def test_columns_of_the_users_own_are_metadata(folder):
    extra = dict.fromkeys(("preference", "reference_id", "source", "answer2", "checked", "content"), "x")
    assert folder.case("a.jsonl", json.dumps({"question": "Q"} | extra)).metadata == extra
    kept = folder.case("b.csv", "question,critcal\nQ,x\n", columns={"metadata.critcal": "critcal"})
    assert (kept.critical, kept.metadata) == (False, {"critcal": "x"})


@pytest.mark.parametrize(
    ("cell", "passages"),
    [
        ("""['Opens at 9.', "It's shut on Sunday."]""", ["Opens at 9.", "It's shut on Sunday."]),
        ('["Opens at 9.", "Caf\\u00e9"]', ["Opens at 9.", "Café"]),
        ("['Opens at 9.'\n 'Shut at 5.']", ["Opens at 9.", "Shut at 5."]),
        ("[{'page_content': 'Opens at 9.', 'id': None}]", ["Opens at 9."]),
        ("[draft] Opens at 9.", ["[draft] Opens at 9."]),
        ("[1] Opens at 9. [2]", ["[1] Opens at 9. [2]"]),
        ("[print('run')]", ["[print('run')]"]),
        ('{"opens": 9}', ['{"opens": 9}']),
        ("Plan | Price", ["Plan | Price"]),
        ("[]", []),
        ("", []),
    ],
)
def test_a_contexts_cell(folder, cell, passages):
    case = folder.case("a.csv", table(["question", "answer", "contexts"], ["Q", "", cell]))
    assert case.recorded.answer == ""
    assert case.recorded.contexts == tuple(Passage(text=text) for text in passages)


def test_a_whole_recorded_row_in_cells(folder):
    calls = '[{"name": "find", "inputParameters": {"n": 1}}]'
    row = {
        "input": "Q",
        "actual_output": "A",
        "retrieval_context": "C|D",
        "retrieved_context_ids": "[1, 'b']",
        "tools_called": calls,
        "expected_tools": "find, send",
        "sources": "a.md; b.md",
        "refused": "No",
        "latency_ms": "1500",
    }
    case = folder.case("a.csv", table(row, row.values()))
    assert case.recorded.contexts == (Passage(text="C", source="1"), Passage(text="D", source="b"))
    assert case.recorded.tool_calls == (ToolCall(name="find", arguments={"n": 1}),)
    assert case.expected_tools == (ToolCall(name="find"), ToolCall(name="send"))
    assert (case.sources, case.recorded.refused, case.recorded.seconds) == (("a.md", "b.md"), False, 1.5)


@pytest.mark.parametrize(
    "row",
    [
        {
            "question": "Q",
            "history": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yes?"}],
        },
        {"question": "Q", "chat_history": ["Hi", "Yes?"]},
        {"question": "Q", "history": [{"user": "Hi", "assistant": "Yes?"}]},
        {
            "question": "Q",
            "messages": [{"type": "human", "content": "Hi"}, {"type": "ai", "content": "Yes?"}],
        },
        {"messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Yes?"}, *TALK]},
    ],
)
def test_earlier_turns(folder, row):
    case = folder.case("a.jsonl", json.dumps(row))
    assert (case.question, case.recorded) == ("Q", None)
    assert [(turn.role, turn.content) for turn in case.history] == [("user", "Hi"), ("assistant", "Yes?")]


def test_promptfoo_cells_are_assertions(folder):
    text = "query,__expected,__metadata:category\nA,contains: Oslo,geo\nB,llm-rubric: is kind,\nC,Oslo,\n"
    contains, rubric, equals = folder.cases("a.csv", text)
    assert (contains.reference, contains.checks.contains, contains.category) == (None, ("Oslo",), "geo")
    assert (rubric.reference, rubric.expected, rubric.checks) == (None, None, None)
    assert (equals.reference, equals.expected) == ("Oslo", "Oslo")


def test_categories_and_flags_in_any_spelling(folder):
    rows = "A,Out-of-Scope,x\nB,Billing,TRUE\nC,billing,no\nD,Billing,\nE,,Yes\n"
    text = f"question,category,Known failure\n{rows}"
    assert [(case.category, case.known_failure) for case in folder.cases("a.csv", text)] == [
        ("out_of_scope", True),
        ("Billing", True),
        ("Billing", False),
        ("Billing", False),
        ("happy", True),
    ]


def test_ids_survive_reordering_and_edits(folder):
    def ids(*rows):
        cases = folder.cases("a.csv", table(["question", "reference", "answer", "note"], *rows))
        return {case.metadata["note"]: case.id for case in cases}

    rows = [
        ["Who wrote it?", "Ann", "x", "1"],
        ["Who wrote it?", "Bo", "y", "2"],
        ["Когда?", "Now", "z", "3"],
    ]
    edited = [
        ["Когда?", "Later", "", "3"],
        ["who wrote  it", "Bo!", "a", "2"],
        ["Who wrote it?", "Ann.", "b", "1"],
    ]
    assert ids(*rows) == ids(*edited)
    assert len(set(ids(*rows).values())) == 3


def test_the_id_recipe_never_changes(folder):
    assert (
        folder.case("a.yaml", "question: What is the capital of France?").id
        == "what-is-the-capital-of-d7b0a41b"
    )


def test_a_doubled_id_names_both_places(folder):
    folder.write("golden/a.csv", "id,question\n1,A\n7,B\n")
    folder.write("golden/b.yaml", "- {id: 7, question: C}\n")
    assert folder.error("golden") == "The id `7` is used twice: at golden/a.csv:3 and at golden/b.yaml:1."
