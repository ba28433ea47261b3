"""What users stored with a release opens, whole, in every later one. Never record these files again."""

from pathlib import Path

import pytest

from ragcheck.gate.notes import comparison
from ragcheck.golden.load import load_dataset
from ragcheck.run.baseline_file import read_baseline

RELEASED = Path(__file__).parent / "released"


@pytest.mark.parametrize("name", ["baseline-1.json"])
def test_a_released_baseline_still_matches_its_cases(name):
    baseline = read_baseline(RELEASED / name)
    cases = load_dataset(["cases.yaml"], RELEASED, columns={}, has_pipeline=False).cases
    assert comparison(cases, baseline).matched == 2
    assert all(entry.intact for entry in baseline.cases.values())
    sample = baseline.cases["returns"].samples[0]
    assert (sample.scores["faithfulness"], sample.flagged, baseline.reason) == (0.5, 1, "The first")
