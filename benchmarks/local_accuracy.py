"""How well the local engine agrees with the labels, on rows that nothing was fitted on.

python -m benchmarks.local_accuracy DATA [faithfulness] [planted] [relevance]
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import fmean

from tabulate import tabulate

from benchmarks.local_cases import LANGUAGES, Row, assess, passages_of, read_rows, rows_of, task
from ragcheck.records.judge import Assessment, Task
from ragcheck.records.score import Score

Table = Iterator[dict[str, object]]


def auroc(good: Sequence[float], bad: Sequence[float]) -> float:
    return fmean((high > low) + (high == low) / 2 for high in good for low in bad)


def value(assessment: Assessment, metric: str) -> float:
    """An answer without a claim is unfaithful to nothing."""
    outcome = assessment.outcomes[metric]
    return outcome.value if isinstance(outcome, Score) else 1.0


def judged(rows: Sequence[Row]) -> tuple[list[Assessment], list[Assessment]]:
    """The assessments of the faithful rows, and of the others."""
    results = assess(
        [task(["faithfulness"], row["question"], row["answer"], row["contexts"]) for row in rows]
    )
    paired = list(zip(rows, results, strict=True))
    return [result for row, result in paired if row["faithful"]], [
        result for row, result in paired if not row["faithful"]
    ]


def flagged(results: Sequence[Assessment]) -> float:
    return fmean(any(sentence.flagged for sentence in result.sentences) for result in results)


def faithfulness(data: Path) -> Table:
    for name in ("ragtruth_qa_train", "ragtruth_summary", "expertqa", "wice_claims"):
        groups = good, bad = judged(rows_of(data, f"faithfulness/{name}", "test"))
        scores = [[value(result, "faithfulness") for result in group] for group in groups]
        lowest = [
            [min((s.support for s in result.sentences), default=1) for result in group] for group in groups
        ]
        yield {
            "set": name,
            "answers": len(good) + len(bad),
            "caught": flagged(bad),
            "good flagged": flagged(good),
            "balanced accuracy": (flagged(bad) + 1 - flagged(good)) / 2,
            "AUROC, lowest support": auroc(*lowest),
            "AUROC, score": auroc(*scores),
            "mean, good": fmean(scores[0]),
            "mean, bad": fmean(scores[1]),
        }


def planted(data: Path) -> Table:
    rows = read_rows(data, "planted")
    for english in (True, False):
        good, bad = judged([row for row in rows if (row["language"] == "en") == english])
        yield {
            "English": english,
            "answers": len(good) + len(bad),
            "caught": flagged(bad),
            "good flagged": flagged(good),
        }


def relevance(data: Path) -> Table:
    def scores(tasks: Sequence[Task], metric: str) -> list[float]:
        return [value(result, metric) for result in assess(tasks)]

    for name in ("clapnq", *(f"xquad_{language}" for language in LANGUAGES)):
        rows = rows_of(data, f"relevance/{name}", "test")
        on, off = (
            scores(
                [task(["answer_relevancy"], row["question"], row[field]) for row in rows], "answer_relevancy"
            )
            for field in ("answer_on_topic", "answer_off_topic")
        )
        line = {
            "set": name,
            "rows": len(rows),
            "relevancy AUROC": auroc(on, off),
            "on": fmean(on),
            "off": fmean(off),
        }
        metrics = ("context_precision", "context_recall")
        useful, useless = (
            assess(
                [
                    task(
                        metrics,
                        row["question"],
                        "",
                        passages_of(row, relevant=relevant)[:1],
                        row["reference"],
                    )
                    for row in rows
                ]
            )
            for relevant in (True, False)
        )
        for metric in metrics:
            good, bad = ([value(result, metric) for result in group] for group in (useful, useless))
            line |= {
                f"{metric} AUROC": auroc(good, bad),
                f"{metric} means": f"{fmean(good):.2f} / {fmean(bad):.2f}",
            }
        yield line


if __name__ == "__main__":
    for table in (faithfulness, planted, relevance):
        if table.__name__ in sys.argv[2:] or not sys.argv[2:]:
            print(
                tabulate(list(table(Path(sys.argv[1]))), "keys", "github", floatfmt=".3f"),
                end="\n\n",
                flush=True,
            )
