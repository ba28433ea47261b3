"""The reviewer's page. It is built from bare answers, so no verdict or label can reach it."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from ragcheck.config.names import LABELS_SUFFIX, REVIEW_SUFFIX
from ragcheck.config.paths import cache_path
from ragcheck.files.write import make_ignored_folder, refuse_foreign_file, write_atomically
from ragcheck.records.base import digest
from ragcheck.records.result import CaseResult
from ragcheck.report.page import SIGNATURE, PassageTable, render_page
from ragcheck.review.labels import LabelledAnswer, read_store, write_store
from ragcheck.text.claims import find_claims
from ragcheck.text.sentences import split_sentences


def unlabelled(case: CaseResult) -> LabelledAnswer:
    return LabelledAnswer(
        id=case.id, question=case.question, answer=case.judged_text, contexts=case.contexts, faithful=None
    )


def choose_answers(
    cases: Sequence[CaseResult], *, sample: int | None, flagged: bool, seed: int
) -> list[LabelledAnswer]:
    """Answers that claim something, in an order that says nothing and is the same for every reviewer."""
    fit = (
        case
        for case in sorted(cases, key=lambda case: digest(seed, case.id))
        if not flagged or case.flagged
        if case.sentences or (case.contexts and not case.refused and find_claims(case.judged_text))
    )
    answers = {answer.seen: answer for answer in map(unlabelled, islice(fit, sample))}
    return list(answers.values())


def shown_path(config_path: Path) -> Path:
    return cache_path(config_path) / f"shown{LABELS_SUFFIX}"


def keep_shown(config_path: Path, answers: Sequence[LabelledAnswer]) -> None:
    """Reviewers' files hold no text, and come back after later runs have replaced the report."""
    path = shown_path(config_path)
    make_ignored_folder(path.parent)
    write_store(path, (read_store(path) | {answer.seen: answer for answer in answers}).values())


def write_page(path: Path, answers: Sequence[LabelledAnswer], *, tiebreak: bool) -> None:
    passages = PassageTable()
    shown = [
        {
            "id": answer.id,
            "seen": answer.seen,
            "question": answer.question,
            "text": answer.answer,
            "spans": split_sentences(answer.answer),
            "contexts": passages.places(answer.contexts),
        }
        for answer in answers
    ]
    data = {"answers": shown, "passages": passages.rows(), "tiebreak": tiebreak, "suffix": REVIEW_SUFFIX}
    refuse_foreign_file(path, SIGNATURE)
    make_ignored_folder(path.parent)
    write_atomically(path, render_page("review", data, answers=len(answers)))
