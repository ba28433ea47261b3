"""`validate` and `init`, and datasets on their way into a run."""

import json
import random

import pytest
import yaml

from ragcheck.golden.similar import near_duplicates
from ragcheck.golden.starter import starter_files
from ragcheck.records.case import Case
from tests.support.fake_judge import FakeJudge


def test_validate_reports_what_a_dataset_lacks(project):
    project.config(dataset="cases.csv")
    project.write(
        "cases.csv",
        """\
        id,query,truth,category,authored_by
        a,How long do refunds take?,A week,,gpt-4o
        b,How long does refunds take?,,,
        c,Who won the cup?,,Out of scope,support
        """,
    )
    assert project.ragcheck("validate", expect=0).stdout == (
        "3 cases in cases.csv, none with a recorded answer.\n"
        "Columns: `id`, `query`, `truth`, `category`, `authored_by`\n"
        "cases.csv: question from `query`; reference from `truth`.\n"
        "\nCategories:\n"
        "  happy             2   67%\n"
        "  out_of_scope      1   33%\n"
        "\nCases with no reference (1):\n"
        "  b (cases.csv:3): How long does refunds take?\n"
        "\nNear-duplicate questions (1):\n"
        "  a (cases.csv:2): How long do refunds take?\n"
        "    and b (cases.csv:3): How long does refunds take?\n"
        "\nwarning: 1 of 3 cases have model-written references. These can share the pipeline's mistakes, "
        "so have an expert check them, and then change `authored_by`.\n"
        "\nwarning: The dataset has fewer than 30 cases (3), "
        "so the gate can tell only a large drop from noise.\n"
    )


def test_validate_takes_a_dataset_or_a_config(project):
    def first(*arguments):
        return json.loads(project.ragcheck("validate", *arguments, "--json", expect=0).stdout)["cases"][0]

    text = "Use a ::b \x1b[31m or ##[c] 猫"
    project.cases([{"question": "Q", "answer": text}], "evals/cases.jsonl")
    assert first("evals/cases.jsonl")["reference"] == text
    project.config("evals/nightly.yaml")
    case = first("evals/nightly.yaml")
    assert (case["reference"], case["answer"], case["file"], case["line"]) == (None, text, "cases.jsonl", 1)
    assert first("evals/cases.jsonl", "-c", "evals/nightly.yaml") == case


def test_near_duplicates_are_found_among_thousands():
    rng = random.Random(0)
    questions = [" ".join("".join(rng.choices("abcdefgh", k=5)) for _ in range(8)) for _ in range(3000)]
    one, two, three = questions[:3]
    questions += ["z" + one[1:], two[:-1] + "z", " ".join(reversed(three.split()))]
    cases = [Case(id=str(place), question=question) for place, question in enumerate(questions)]
    assert [(a.id, b.id) for a, b in near_duplicates(cases)] == [("0", "3000"), ("1", "3001"), ("2", "3002")]


def test_old_and_new_ragas_columns_score_alike_and_a_missing_one_costs_nothing(project):
    row = "When does it open?,It opens at nine. Cake is free.,\"['It opens at nine.']\""
    means = []
    with FakeJudge() as judge:
        metrics = ["faithfulness", "context_recall"]
        project.config(dataset="cases.csv", metrics=metrics, judge=judge.settings(engine="audit"))
        project.write("cases.csv", f"question,answer,contexts\n{row}\n")
        error = project.ragcheck("run", expect=2).stderr
        assert not judge.requests
        assert all(word in error for word in ("reference", "context_recall", "question", "contexts"))
        for header in (
            "question,answer,contexts,ground_truth",
            "user_input,response,retrieved_contexts,reference",
        ):
            project.write("cases.csv", f"{header}\n{row},It opens at nine.\n")
            project.ragcheck("run", "--no-cache", expect=1)
            means.append({name: metric["mean"] for name, metric in project.result()["metrics"].items()})
    assert means[0] == means[1]
    assert (means[0]["faithfulness"], means[0]["context_recall"]) == (0.5, 1.0)


def test_init_starts_an_empty_project_and_overwrites_nothing(project):
    project.write(".github/CODEOWNERS.example", "mine")
    project.commit()
    project.ragcheck("init", "-c", "evals/ragcheck.yaml", expect=0)
    assert "config: evals/ragcheck.yaml" in project.read(".github/workflows/ragcheck.yml")
    assert "model-written" in project.ragcheck("validate", "evals/ragcheck.yaml", expect=0).stdout
    project.write("evals/ragcheck.yaml", "mine")
    assert "Wrote" not in project.ragcheck("init", "-c", "evals/ragcheck.yaml", expect=0).stdout
    assert project.read("evals/ragcheck.yaml") == project.read(".github/CODEOWNERS.example") == "mine"


def test_init_says_what_to_fill_in_when_there_are_no_answers(project):
    project.write("data/faq.csv", "Question,Answer\nOpen?,Yes\n")
    assert "fill in answer() in ragcheck_pipeline.py" in project.ragcheck("init", expect=0).stdout
    config = yaml.safe_load(project.read("ragcheck.yaml"))
    project.config(**config | {"metrics": []})
    assert "fill in answer()" in project.ragcheck("run", expect=2).output


ALL = ["faithfulness", "answer_relevancy", "context_precision", "context_recall", "answer_correctness"]


@pytest.mark.parametrize(
    ("text", "metrics"),
    [
        ("question,answer,contexts,truth\nQ,A,C,R\n", ALL),
        ("question,answer,contexts\nQ,A,C\n", ALL[:2]),
        ("question,answer,truth\nQ,A,R\n", ["answer_relevancy", "answer_correctness"]),
        ("question,response,expected\nQ,billing,billing\n", []),
        ("question,answer,expected\nQ,billing,billing\n", []),
    ],
)
def test_init_finds_the_dataset_and_the_metrics_that_apply(folder, text, metrics):
    bigger = "question,truth\n" + "Q,R\n" * 5
    for name in ("node_modules/x/golden.csv", "env/golden.csv", ".cache/golden.csv", "out/golden.csv"):
        folder.write(name, bigger)
    for name in ("env/pyvenv.cfg", "out/result.json", "out/report.md"):
        folder.write(name, "")
    folder.write("settings.yaml", "query: select 1")
    folder.write("data/my set: 1.csv", text)
    ((path, config),) = starter_files(folder.path / "ragcheck.yaml", None).items()
    assert (path.name, yaml.safe_load(config)) == (
        "ragcheck.yaml",
        {"dataset": "data/my set: 1.csv", "metrics": metrics},
    )


def test_init_points_at_a_dataset_that_needs_mending(folder, caplog):
    folder.write("golden.csv", "question,truth,ground_truth\nQ,R,S\n")
    (config,) = starter_files(folder.path / "ragcheck.yaml", None).values()
    assert yaml.safe_load(config)["dataset"] == "golden.csv"
    assert "`columns: {reference: truth}`" in caplog.text
