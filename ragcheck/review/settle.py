"""Joins reviewers' files into settled labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import Field

from ragcheck.config.validation import validated
from ragcheck.errors import RagcheckError
from ragcheck.files.read import read_trees
from ragcheck.files.tree import Mapping as Document
from ragcheck.records.base import Record
from ragcheck.review.labels import LabelledAnswer, Opinion, UnsupportedSpan
from ragcheck.review.shares import cohens_kappa


class Label(Opinion):
    id: str | None = None
    seen: str


class Review(Record):
    """What the page's download button saves."""

    format: Literal["ragcheck-review/1"]
    reviewer: str = Field(min_length=1)
    tiebreak: bool = False
    labels: tuple[Label, ...] = Field(min_length=1)


class Agreement(NamedTuple):
    first: str
    second: str
    same: int
    of: int
    kappa: float | None


def read_reviews(paths: Sequence[Path]) -> dict[Path, Review]:
    reviews = {path: _read_review(path) for path in paths}
    for (one, first), (other, second) in combinations(reviews.items(), 2):
        same_hand = first.reviewer.casefold() == second.reviewer.casefold()
        overlap = {label.seen for label in first.labels} & {label.seen for label in second.labels}
        if same_hand and overlap and first.tiebreak == second.tiebreak:
            raise RagcheckError(
                f"{one} and {other} both hold labels by {first.reviewer} for the same answers. Give only the "
                "later file or, if they come from two people, change `reviewer` in one."
            )
    return reviews


def _read_review(path: Path) -> Review:
    # A reviewer may send back the page itself.
    tree, *others = (path.suffix != ".html" and list(read_trees(path))) or [None]
    if others or not isinstance(tree, Document) or "labels" not in tree:
        raise RagcheckError(f"{path} is not a file that a review page saved with `Download my labels`.")
    return validated(Review, tree, lambda line: f"{path}:{line or 1}")


def agreements(answers: Iterable[LabelledAnswer]) -> Iterator[Agreement]:
    """For each pair of reviewers, over the answers on which both said yes or no."""
    shared: defaultdict[tuple[str, str], list[tuple[bool, bool]]] = defaultdict(list)
    for answer in answers:
        decided = [
            (name, o.faithful)
            for name, o in answer.opinions.items()
            if o.faithful is not None and not o.tiebreak
        ]
        for (first, ours), (second, theirs) in combinations(decided, 2):
            shared[first, second].append((ours, theirs))
    for names, pairs in sorted(shared.items()):
        yield Agreement(*names, sum(a == b for a, b in pairs), len(pairs), cohens_kappa(pairs))


def settle(reviews: Mapping[Path, Review], known: Mapping[str, LabelledAnswer]) -> dict[str, LabelledAnswer]:
    """The answers that `reviews` label, with the new opinions added to those in `known`."""
    settled: dict[str, LabelledAnswer] = {}
    for path, review in sorted(reviews.items(), key=lambda item: item[1].tiebreak):
        for label in review.labels:
            answer = settled.get(label.seen) or known.get(label.seen)
            if answer is None:
                raise RagcheckError(
                    f"{path}: the answer to `{label.id}` that {review.reviewer} saw is not here. Settle "
                    "where the page was made, or give --out the report folder of the run that it shows."
                )
            if not all(0 <= start < end <= len(answer.answer) for start, end in label.spans):
                raise RagcheckError(f"{path}: a span of `{label.id}` lies outside its answer.")
            settled[label.seen] = _with_opinion(answer, review, label)
    return settled


def _with_opinion(answer: LabelledAnswer, review: Review, label: Label) -> LabelledAnswer:
    reviewer = review.reviewer
    opinions = {name: o for name, o in answer.opinions.items() if name.casefold() != reviewer.casefold()}
    opinions[reviewer] = Opinion(
        faithful=label.faithful, spans=label.spans, note=label.note, tiebreak=review.tiebreak
    )
    verdicts = [opinion.faithful for opinion in opinions.values()]
    majority = next((side for side in (True, False) if verdicts.count(side) > len(verdicts) / 2), None)
    spans = sorted({span for o in opinions.values() if o.faithful is majority is False for span in o.spans})
    return answer.model_copy(
        update={
            "opinions": dict(sorted(opinions.items())),
            "faithful": majority,
            "unsupported_spans": tuple(UnsupportedSpan(start=start, end=end) for start, end in spans),
        }
    )


def disputed(answer: LabelledAnswer) -> bool:
    """Reviewers differ. Where none of them can tell, there is nothing for a third to decide."""
    return answer.faithful is None and any(o.faithful is not None for o in answer.opinions.values())
