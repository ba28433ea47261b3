"""A calibration, for the terminal."""

from collections.abc import Iterator

from tabulate import tabulate

from ragcheck.records.figures import count, figure
from ragcheck.report.plain import clip
from ragcheck.review.calibrate import Calibration, Measurement

_FEW = 30
"""With fewer answers of either sort, an interval can be over 30 points wide."""


def render_calibration(calibration: Calibration) -> str:
    columns = [_column(judge, calibration) for judge in calibration.judges]
    rows = [[title, *(column.get(title, "–") for column in columns)] for title in max(columns, key=len)]
    heading = (
        f"{count(calibration.faithful, 'good answer')} and {calibration.unfaithful:,} with errors, "
        f"from {calibration.labels}. Brackets hold 95% intervals."
    )
    names = ["", *(judge.name for judge in calibration.judges)]
    table = tabulate(rows, names, disable_numparse=True)
    return "\n\n".join(filter(None, [heading, table, "\n".join(_remarks(calibration))]))


def _column(judge: Measurement, calibration: Calibration) -> dict[str, str]:
    column = {
        "Errors caught": str(judge.caught),
        **{f"- {clip(kind, 30)}": str(share) for kind, share in judge.caught_by_kind.items()},
        "Errors missed": str(judge.missed),
        "Good answers rejected": str(judge.rejected),
        "Unscored": f"{judge.unscored:,}",
        "Agreement with labels": str(judge.agreement),
        "Balanced accuracy": figure(judge.balanced_accuracy),
        "Cohen's kappa": figure(judge.kappa),
        "Repeatability": str(judge.repeatability),
        "Requests": f"{judge.usage.requests:,}",
        "Tokens in / out": f"{judge.usage.input_tokens:,} / {judge.usage.output_tokens:,}",
        "Time": f"{judge.seconds:.1f} s",
    }
    if any(one.cost for one in calibration.judges):
        column["Cost"] = "–" if judge.cost is None else f"{judge.cost:.4f}"
    if gap := judge.gap:
        column["Gap to the best"] = f"{gap.mean:+z.3f} [{gap.low:+z.3f}, {gap.high:+z.3f}]"
    return column


def _remarks(calibration: Calibration) -> Iterator[str]:
    if calibration.unsettled:
        yield f"Left out: {count(calibration.unsettled, 'answer')} with no settled label."
    for judge in calibration.judges:
        if judge.unscored:
            lost = count(judge.unscored, "answer")
            yield f"{judge.name} could not score {lost}. The first error: {judge.first_error}"
        if judge.claimless:
            yield f"{judge.name} found no claim in {count(judge.claimless, 'answer')}, counted as accepted."
        least_caught, most_rejected = judge.caught.low, judge.rejected.high
        if least_caught is not None and most_rejected is not None and least_caught <= most_rejected:
            yield f"{judge.name} is not clearly better than chance on these labels."
        if judge.gap and judge.gap.worse:
            yield f"{judge.name} is measurably worse than {calibration.best}."
    if min(calibration.faithful, calibration.unfaithful) < _FEW:
        yield f"These labels show only large differences. Aim for {_FEW} or more answers of each sort."
    if len(calibration.judges) == 1:
        yield "To compare judges, name several: --judge local --judge audit:MODEL"
    elif calibration.recommended == calibration.best is not None:
        yield f"Use {calibration.best}: the best, and none as good is cheaper by {calibration.cheapest_by}."
    elif calibration.recommended:
        yield (
            f"Use {calibration.recommended}: the cheapest by {calibration.cheapest_by} that is not "
            f"measurably worse than the best, {calibration.best}."
        )
