"""The two halves of `ragcheck review`: handing answers out, and taking labels back."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ragcheck.config.load import load_config
from ragcheck.errors import RagcheckError
from ragcheck.records.figures import count, figure
from ragcheck.report.folder import RESULT_FILE, read_cases, read_result
from ragcheck.report.plain import clip
from ragcheck.review.labels import read_store, settled_path, write_store
from ragcheck.review.page import choose_answers, keep_shown, shown_path, unlabelled, write_page
from ragcheck.review.settle import Agreement, agreements, disputed, read_reviews, settle


def hand_out(config_path: Path, out: Path, *, sample: int | None, flagged: bool, seed: int) -> Iterator[str]:
    """Writes the page, and yields what to tell the user."""
    answers = choose_answers(read_cases(out), sample=sample, flagged=flagged, seed=seed)
    if not answers and flagged:
        yield "The last run flagged no sentence, so there is no page to write."
        return
    if not answers:
        raise RagcheckError("No answer of the last run makes a claim from passages, so none can be reviewed.")
    page = out / "review.html"
    write_page(page, answers, tiebreak=False)
    keep_shown(config_path, answers)
    yield f"Wrote {page}, with {count(len(answers), 'answer')}. Send it to two reviewers."
    yield "When their files come back: ragcheck review FILE FILE"


def take_back(config_path: Path, out: Path, files: Sequence[Path]) -> Iterator[str]:
    """Stores the labels, writes a page of those in dispute, and yields what to tell the user."""
    reviews = read_reviews(files)
    store = settled_path(config_path, load_config(config_path))
    stored = read_store(store)
    known = read_store(shown_path(config_path)) | stored
    if any(label.seen not in known for review in reviews.values() for label in review.labels):
        last_run = read_result(out).cases if (out / RESULT_FILE).exists() else ()
        known = {a.seen: a for a in (unlabelled(c) for c in last_run if c.judged_text.strip())} | known
    labelled = settle(reviews, known)
    write_store(store, (stored | labelled).values())

    yield from map(_agreement_line, agreements(labelled.values()))
    for answer in labelled.values():
        for reviewer, opinion in answer.opinions.items():
            if opinion.note.strip():
                yield f"Note on {answer.id} by {reviewer}: {clip(opinion.note, 300)}"
    settled = [answer for answer in labelled.values() if answer.faithful is not None]
    yield f"Settled {len(settled):,} of {count(len(labelled), 'answer')}, in {store}. Commit that file."
    if alone := sum(len(answer.opinions) == 1 for answer in settled):
        yield f"Labels that rest on one reviewer: {alone:,}."
    if in_dispute := [answer for answer in labelled.values() if disputed(answer)]:
        page = out / "disagreements.html"
        write_page(page, in_dispute, tiebreak=True)
        yield f"Wrote {page}, with {count(len(in_dispute), 'disagreement')}. Send it to another reviewer."
        yield "When that file comes back: ragcheck review FILE"
    elif settled:
        yield "To measure a judge against these labels: ragcheck calibrate"


def _agreement_line(agreement: Agreement) -> str:
    first, second, same, of, kappa = agreement
    beyond_chance = "undefined, since every label is the same" if kappa is None else figure(kappa)
    return f"{first} and {second} agree on {same} of {of}. Cohen's kappa: {beyond_chance}"
