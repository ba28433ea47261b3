import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ragcheck.config.project import Config
from ragcheck.golden.grow import add_cases, case_from_flags

PIPELINE = {"python": "app:answer"}


def add(folder, name, columns=None, **fields):
    config = Config(dataset=name, pipeline=PIPELINE, columns=columns or {})
    case = case_from_flags({"question": "New?", "reference": "no"} | fields)
    return add_cases([case], folder.path / "ragcheck.yaml", config, None)


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "a.yaml",
            "# ours\n- question: Old?  # why",
            "# ours\n- question: Old?  # why\n- question: New?\n  reference: 'no'\n",
        ),
        (
            "a.yaml",
            "cases:\r\n  - query: Old?\r\n",
            "cases:\r\n  - query: Old?\r\n  - query: New?\r\n    reference: 'no'\r\n",
        ),
        ("a.yaml", "", "- question: New?\n  reference: 'no'\n"),
        (
            "a.jsonl",
            '{"input": "Old?", "truth": "x"}',
            '{"input": "Old?", "truth": "x"}\n{"input": "New?", "truth": "no"}\n',
        ),
        (
            "a.json",
            '[\n  {"question": "Old?"}\n]\n',
            '[\n  {"question": "Old?"},\n  {"question": "New?", "reference": "no"}\n]\n',
        ),
        (
            "a.csv",
            "\ufeffTitle\r\nAnswer;Question\r\nx;Old?",
            "\ufeffTitle\r\nAnswer;Question\r\nx;Old?\r\nno;New?\r\n",
        ),
        (
            "a.csv",
            'question,by\n"Old\n?",me\n# why\n',
            'question,by,reference\n"Old\n?",me,\n# why\nNew?,,no\n',
        ),
        ("a.csv", "Question,Truth\n", "Question,Truth\nNew?,no\n"),
    ],
)
def test_the_file_keeps_its_look(folder, name, before, after):
    file = folder.write(name, before.encode())
    assert add(folder, name).path == file
    assert file.read_bytes().decode() == after


def test_the_configs_columns_are_honoured(folder):
    file = folder.write("a.tsv", "Frage\tGold\nOld?\tx\n")
    add(folder, "a.tsv", columns={"question": "Frage", "reference": "Gold"})
    assert file.read_text().endswith("\nNew?\tno\n")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.xlsx", None),
        ("a.yaml", "[{question: Old}]"),
        ("a.yaml", "tests:\n- vars: {query: Old}\n"),
        ("a.json", '{"question": ["Old"]}'),
    ],
)
def test_a_file_that_cannot_be_written_gets_a_companion(folder, name, text):
    folder.write(name, text) if text else folder.workbook(name, S=[["question"], ["Old"]])
    before = (folder.path / name).read_bytes()
    assert add(folder, name).path.name == add(folder, name, question="Newer?").path.name == "a.added.yaml"
    assert (folder.path / name).read_bytes() == before
    assert [case.question for case in folder.cases(name)] == ["Old", "New?", "Newer?"]


def test_a_spreadsheet_would_run_no_formula(folder):
    file = folder.write("a.csv", "question,reference\nOld?,x\n")
    add(folder, "a.csv", question="=1+1", reference="@sum")
    assert list(csv.reader(file.read_text().splitlines()))[-1] == ["'=1+1", "'@sum"]


TRICKY = st.text(st.sampled_from("a0é\"'=-:,;#[]{} \n\r\t\x85"), min_size=1).map(str.strip).filter(bool)


@given(st.sampled_from(["a.csv", "a.yaml", "a.jsonl", "a.json"]), TRICKY, TRICKY)
def test_any_text_reads_back_the_same(folder, name, question, reference):
    (folder.path / "a.added.yaml").unlink(missing_ok=True)
    starts = {"a.csv": "question\nOld\n", "a.yaml": "- question: Old\n", "a.json": '[{"question": "Old"}]'}
    folder.write(name, starts.get(name, '{"question": "Old"}'))
    add(folder, name, question=question, reference=reference, sources=[reference], known_failure=True)
    old, new = folder.cases(name)
    assert (old.question, old.known_failure) == ("Old", False)
    assert (new.question, new.reference, new.sources, new.known_failure) == (
        question,
        reference,
        (reference,),
        True,
    )


def test_a_duplicate_question_or_id_changes_nothing(project):
    project.config()
    before = project.cases([{"id": "old", "question": "Is it open?", "answer": "Yes."}]).read_text()
    assert "cases.jsonl:1" in project.ragcheck("add", "--question", "is it  OPEN", expect=2).stderr
    assert "used twice" in project.ragcheck("add", "--question", "New?", "--id", "old", expect=2).stderr
    assert project.read("cases.jsonl") == before


def test_a_log_never_gives_the_pipelines_answer_as_the_reference(project):
    project.config(dataset="cases.csv", pipeline=PIPELINE)
    project.write("cases.csv", "question,answer\nOld?,Right\n")
    log = [
        {"query": "One?", "answer": "Wrong", "response": "Wrong!", "user": "u1", "sources": ["wrong.md"]},
        {"query": "Old?", "answer": "Wrong"},
        {"query": "Is sk-planted-secret-1234 valid?", "outputs": {"answer": "Wrong"}, "reference": "No"},
        {"query": "One?"},
    ]
    project.cases(log, "log.jsonl")
    key = {"OPENAI_API_KEY": "sk-planted-secret-1234"}
    done = project.ragcheck("add", "--from", "log.jsonl", "--known-failure", expect=0, env=key)
    assert done.stderr.count("duplicate") == 2
    assert project.read("cases.csv") == (
        "question,answer,known_failure\nOld?,Right,\nOne?,,true\nIs [redacted] valid?,No,true\n"
    )


def test_without_a_pipeline_the_logged_answer_is_recorded(project):
    project.config()
    project.cases([{"question": "Old?", "answer": "Yes.", "contexts": []}])
    project.cases([{"question": "New?", "answer": "Wrong", "contexts": ["Right"]}], "log.jsonl")
    project.ragcheck("add", "--from", "log.jsonl", "--reference", "Right", expect=0)
    assert json.loads(project.read("cases.jsonl").splitlines()[1]) == {
        "question": "New?",
        "reference": "Right",
        "answer": "Wrong",
        "contexts": [{"text": "Right"}],
    }
