"""Files as people and programs save them."""

import datetime
import json
import os
import zipfile

import pytest

from ragcheck.golden.load import load_dataset
from ragcheck.limits import MAX_FILE_BYTES, MAX_TEXT_CHARS

WANTED = [("Open, or shut?", "Open"), ("Où?", "Ici")]
OBJECTS = [{"question": question, "reference": reference} for question, reference in WANTED]
CSV = 'question,reference\n"Open, or shut?",Open\nOù?,Ici\n'
YAML = "- question: Open, or shut?\n  reference: Open\n- question: Où?\n  reference: Ici\n"


def read(cases):
    return [(case.question, case.reference) for case in cases]


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("a.csv", CSV, [2, 3]),
        ("a.csv", f"```csv\n{CSV}```\n", [3, 4]),
        ("saved-by-excel.CSV", "\ufeff" + CSV.replace("\n", "\r\n"), [2, 3]),
        ("a.csv", CSV.replace("\n", "\r"), [2, 3]),
        ("a.csv", "sep=;\nQuestion;Ground Truth\nOpen, or shut?;Open\n;\n\nOù?;Ici", [3, 6]),
        ("a.csv", "Questions,\n,\n" + CSV + "Total,2\n", [4, 5]),
        ("a.csv", '# ours\nquestion, reference,\n"Open, or shut?\n", Open,\n# more\nOù?, "Ici"\n', [3, 6]),
        ("a.csv", 'question,reference\n"Open, or shut?",Open\nquestion,reference\nOù?,Ici\n', [2, 4]),
        ("a.tsv", "question\treference\nOpen, or shut?\tOpen\nOù?\tIci\n", [2, 3]),
        ("a.jsonl", "\n# ours\n" + "\r\n\r\n".join(map(json.dumps, OBJECTS)), [3, 5]),
        ("lines.json", "\n".join(map(json.dumps, OBJECTS)), [1, 2]),
        ("a.json", json.dumps(OBJECTS, indent=2), [2, 6]),
        ("a.json", json.dumps({"tags": [{"name": "}"}], "examples": OBJECTS}, indent=2), [8, 12]),
        ("a.json", json.dumps({"question": ["Open, or shut?", "Où?"], "truth": ["Open", "Ici"]}), [1, 1]),
        ("a.yaml", "# ours\n" + YAML, [2, 4]),
        ("a.yml", "version: 1\ncases:\n" + YAML, [3, 5]),
        ("a.yaml", "question: Open, or shut?\nreference: Open\n---\nquery: Où?\ntruth: Ici\n---\n", [1, 4]),
        (
            "a.yaml",
            "a: {question: 'Open, or shut?', reference: Open}\nb: {question: 'Où?', truth: Ici}",
            [1, 2],
        ),
    ],
)
def test_every_container_gives_the_same_cases_with_their_lines(folder, name, text, lines):
    cases = folder.cases(name, text.encode())
    assert read(cases) == WANTED
    assert [(case.origin.file, case.origin.line) for case in cases] == [(name, line) for line in lines]


@pytest.mark.parametrize("text", ["no", "007", "1.10", "2024-01-05", "1e3", "True", "12:30", "0x1F", "1_000"])
def test_yaml_text_stays_as_typed(folder, text):
    fields = ("id", "question", "reference", "category", "expected", "answer", "contexts", "sources")
    case = folder.case("a.yaml", "".join(f"{field}: {text}\n" for field in fields))
    found = [case.id, case.question, case.reference, case.category, case.expected, case.recorded.answer]
    assert {*found, case.recorded.contexts[0].text, *case.sources} == {text}


def test_structured_values_get_their_types(folder):
    case = folder.case(
        "a.yaml",
        """
        question: Where?
        inputs: {top_k: 3, price: 1.50, live: true, country: NO, zip: 007, query: x, note: ""}
        expected: {version: 1.10, count: 2}
        expected_tools: [{name: find, arguments: {limit: 5}}]
        checks:
          contains: [1.10, 30]
          json: {enum: {code: [007, 1.10, 3]}, schema: {minimum: 0.50, additionalProperties: false}}
        """,
    )
    assert case.inputs == {
        "top_k": 3,
        "price": 1.5,
        "live": True,
        "country": "NO",
        "zip": "007",
        "query": "x",
        "note": "",
    }
    assert case.expected == {"version": "1.10", "count": 2}
    assert case.expected_tools[0].arguments == {"limit": 5}
    assert case.checks.contains == ("1.10", "30")
    assert case.checks.json_checks.enum == {"code": ("007", "1.10", 3)}
    assert case.checks.json_checks.json_schema == {"minimum": 0.5, "additionalProperties": False}


def test_half_an_emoji_is_replaced(folder):
    case = folder.case("a.jsonl", r'{"question": "\ud83d\ude00 \ud83d \\ud83d"}')
    assert case.question == "😀 \ufffd \\ud83d"


def test_yaml_anchors_and_shared_keys_apply(folder):
    text = """
    authored_by: model
    cases:
      - &first {question: One, critical: yes}
      - {<<: *first, question: Two, authored_by: support}
    """
    found = [(case.question, case.critical, case.authored_by) for case in folder.cases("a.yaml", text)]
    assert found == [("One", True, "model"), ("Two", True, "support")]


def test_a_workbook_reads_as_it_looks(folder):
    folder.workbook(
        "a.xlsx",
        merge="B4:B5",
        Notes=[["Read me first"]],
        Billing=[
            ["Golden questions"],
            [],
            [None, "Category", "Question", "Expected answer", "Critical"],
            [None, "Out of scope", "Days?", 30, True],
            [None, None, "Share?", 0.1 + 0.2, "x"],
            [],
            [None, None, "When?", datetime.datetime(2024, 3, 5)],
        ],
        hidden=[["question"], ["Old?"]],
        More=[["query", "truth"], ["Code?", "007"]],
    )
    dataset = folder.load("a.xlsx")
    assert [(str(case.origin), case.reference, case.category, case.critical) for case in dataset.cases] == [
        ("a.xlsx, sheet Billing, row 4", "30", "out_of_scope", True),
        ("a.xlsx, sheet Billing, row 5", "0.3", "out_of_scope", True),
        ("a.xlsx, sheet Billing, row 7", "2024-03-05", "happy", False),
        ("a.xlsx, sheet More, row 2", "007", "happy", False),
    ]
    notes = "\n".join(dataset.mapping_notes)
    assert "`Notes` has no question column" in notes
    assert "`hidden` is hidden" in notes


def test_a_formula_error_is_no_reference(folder):
    folder.workbook("a.xlsx", S=[["question", "reference"], ["Days?", "#REF!"]])
    assert "sheet S, row 2: `reference` holds the formula error #REF!" in folder.error("a.xlsx")


def test_parquet_and_saved_datasets_leave_nothing_behind(project):
    import datasets

    labels = datasets.ClassLabel(names=["happy", "adversarial"])
    columns = {"user_input": ["A?", "B?"], "response": ["a", None], "retrieved_contexts": [["p"], []]}
    table = datasets.Dataset.from_dict(columns | {"category": [1, 0], "score": [float("nan"), 0.5]})
    table = table.cast_column("category", labels)
    table.to_parquet(project.folder / "set [1].parquet")
    table.save_to_disk(project.folder / "golden/one")
    datasets.DatasetDict(test=table).save_to_disk(project.folder / "golden/splits")
    project.config(dataset=["set [1].parquet", "golden"])
    before = set(project.folder.rglob("*"))
    done = project.ragcheck("validate", "--json", expect=0, env={"HF_HOME": str(project.folder / "hf")})
    cases = json.loads(done.stdout)["cases"]
    assert [case["file"] for case in cases[::2]] == ["set [1].parquet", "golden/one", "golden/splits/test"]
    assert [(case["line"], case["answer"], len(case["contexts"]), case["category"]) for case in cases] == [
        (1, "a", 1, "adversarial"),
        (2, "", 0, "happy"),
    ] * 3
    assert set(project.folder.rglob("*")) == before


def test_globs_and_folders_skip_what_is_not_golden(folder):
    for name in ("b.yaml", "sub/a.jsonl", "~$b.xlsx", "r.labels.jsonl", "x.review.json", "mine.json", "n.md"):
        folder.write(f"golden/{name}", json.dumps({"question": name}))
    for patterns in (["golden"], ["golden/**/*"], ["golden/*.yaml", "golden/b.yaml", "golden/*/*.jsonl"]):
        skip = [folder.path / "golden/mine.json"]
        dataset = load_dataset(patterns, folder.path, columns={}, has_pipeline=True, skip=skip)
        assert [case.origin.file for case in dataset.cases] == ["golden/b.yaml", "golden/sub/a.jsonl"]


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 40))
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("missing.yaml", None, "No dataset at"),
        ("a.txt", "question", "not a format that can be read"),
        ("a.yaml", "# nothing\n", "There are no cases"),
        ("a.csv", "question\n", "There are no cases"),
        ("a.csv", "Frage;Antwort\na;b\n", "no `question` column. Found: `Frage`, `Antwort`"),
        ("a.csv", "question\nOù?".encode("cp1252"), "a.csv:2: not UTF-8"),
        ("a.csv", "question,reference\nOpen, or shut?,Open\n", "a.csv:2: 3 cells under a header of 2"),
        ("a.csv", 'question,reference\na,b\n"open,c\nd,e\n', "a.csv:3: a double quote"),
        ("a.csv", "question,reference,Reference\na,b,c\n", "columns 2 and 3 are both named"),
        ("a.csv", "question,reference\na,b\n,c\n", "a.csv:3: this case has no question"),
        (
            "a.yaml",
            "- question: a\n  id: x\n  question: b\n",
            "`question` appears twice, on line 1 and on line 3",
        ),
        ("a.json", '[{"id": 1,\n"x": {"id": 1},\n"id": 2}]', "`id` appears twice, on line 1 and on line 3"),
        ("a.jsonl", '{"question": "a"}\n{"question": "b\n', "a.jsonl:2: not valid JSON"),
        ("a.yaml", "- question: a\n- question: b: c\n", "a.yaml:2: not valid YAML"),
        ("a.yaml", "- question: é\n- question: Où is order #12?\n", "a.yaml:2: YAML ends this text at ` #`"),
        ("a.yaml", "- question: a\x00\n", "a.yaml:1: not valid YAML"),
        ("a.yaml", "- question: a\n- question:b\n", "item 2, after the case on line 1, is not a case"),
        ("a.yaml", "- question: !!python/name:os.getcwd\n", "tags are not read"),
        ("a.yaml", "x: [{question: a}]\ny: [{question: b}]\n", "`x`, `y` each hold a list of cases"),
        ("a.json", '{"question": ["a", "b"], "answer": ["c"]}', "`question` has 2, `answer` has 1"),
        ("a.xlsx", "question\n", "not a readable workbook"),
        ("a.parquet", "question\n", "Cannot read a.parquet"),
        ("a.yaml", BOMB, "aliases expand past the limit"),
        ("a.yaml", CHAIN, "nested deeper than the limit"),
        ("a.yaml", "&a [*a]", "no anchor"),
        ("a.yaml", "[" * 100, "nested deeper than the limit"),
        ("a.yaml", "[" * 100_000, "nest"),
        ("a.json", "[" * 100_000, "nested deeper than the limit"),
        ("a.csv", "question\n" + "x" * (MAX_TEXT_CHARS + 1), "a.csv:2: `question` is longer than the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_files_get_the_place_and_the_cause(folder, name, text, message):
    assert message in folder.error(name, text)


@pytest.mark.parametrize(("name", "text"), [("a.csv", CSV), ("a.yaml", YAML)])
def test_too_many_cases_are_refused(folder, monkeypatch, name, text):
    monkeypatch.setattr("ragcheck.golden.rows.MAX_CASES", 1)
    assert "more than the limit of 1 cases" in folder.error(name, text)


def test_a_huge_file_is_refused_unread(folder):
    os.truncate(folder.write("a.jsonl", ""), MAX_FILE_BYTES + 1)
    assert "limit of 512 MB" in folder.error("a.jsonl")


def test_a_workbook_that_unpacks_past_the_limit_is_refused(folder, monkeypatch):
    monkeypatch.setattr("ragcheck.files.read.MAX_FILE_BYTES", 1 << 20)
    folder.workbook("a.xlsx", S=[["question"], ["a"]])
    with zipfile.ZipFile(folder.path / "a.xlsx", "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings2.xml", " " * (2 << 20))
    assert "limit of 1 MB" in folder.error("a.xlsx")


def test_a_stray_cell_in_a_sheets_far_corner_is_refused(folder):
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "question"
    book.save(folder.path / "a.xlsx")
    assert "a sheet spans more than the limit" in folder.error("a.xlsx")
