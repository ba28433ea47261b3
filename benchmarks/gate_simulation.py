"""How often the real gate blocks a harmless change, and how often it catches a real one.

    python benchmarks/gate_simulation.py [--trials 2000] [--seed 0]

The scores are simulated. For each case and metric a true rate is drawn from Beta(2.7, 0.3), with 3 to 6
statements; a sample's score is the share of them supported. A drop of d multiplies one metric's true rates
by 1 - d, and a broken case's rate is 0. The baseline holds three samples, as `ragcheck baseline` records
for a system that varies.
"""

import argparse
from dataclasses import dataclass

import numpy as np
from tabulate import tabulate

from ragcheck.gate.decide import decide
from ragcheck.gate.measures import SAMPLES
from ragcheck.gate.rules import Rules
from ragcheck.gate.suspects import suspects
from ragcheck.records.baseline import Baseline, Entry, Sample
from ragcheck.records.case import Case
from ragcheck.records.checks import CheckResult
from ragcheck.records.judge import NO_JUDGE
from ragcheck.records.metrics import DEFAULT_METRICS
from ragcheck.records.output import Output
from ragcheck.records.score import Score, Sentence
from ragcheck.records.trial import Trial

FIXED_TOLERANCE = 0.01
CRITICAL_CASES, CRITICAL_SLIP, JSON_SLIP = 10, 0.01, 0.002
INVENTED = (Sentence(text="An invented sentence.", label="no_source", support=0),)
OUTPUT = Output(answer="An answer.")


@dataclass(frozen=True)
class Scenario:
    name: str
    size: int
    drop: float = 0.0
    broken: int = 0
    all_rules: bool = False


SCENARIOS = [
    *(
        scenario
        for size in (100, 50)
        for scenario in (
            Scenario("harmless", size),
            Scenario("a drop of 0.10", size, drop=0.10),
            Scenario("a drop of 0.05", size, drop=0.05),
            Scenario("three broken cases", size, broken=3),
        )
    ),
    Scenario("harmless, all rules on", 100, all_rules=True),
]


def draw_scores(rates: np.ndarray, statements: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """By sample, case and metric."""
    return random.binomial(statements, rates, (SAMPLES, *rates.shape)) / statements


def make_trial(case: Case, sample: int, scores: np.ndarray, slips: np.random.Generator | None) -> Trial:
    values = dict(zip(DEFAULT_METRICS, scores.tolist(), strict=True))
    return Trial(
        case_id=case.id,
        sample=sample,
        output=OUTPUT,
        outcomes={name: Score(value=value) for name, value in values.items()},
        checks=(CheckResult(name="json", passed=slips.random() >= JSON_SLIP),) if slips else (),
        sentences=INVENTED if slips and case.critical and slips.random() < CRITICAL_SLIP else (),
    )


def one_change(scenario: Scenario, cases: list[Case], random: np.random.Generator) -> tuple[bool, bool, int]:
    """Whether the gate blocks, whether a fixed tolerance would, and the extra samples spent."""
    shape = (len(cases), len(DEFAULT_METRICS))
    rates, statements = random.beta(2.7, 0.3, shape), random.integers(3, 7, shape)
    before = draw_scores(rates, statements, random)
    rates[:, 0] *= 1 - scenario.drop
    rates[: scenario.broken, 0] = 0
    now = draw_scores(rates, statements, random)

    slips = random if scenario.all_rules else None
    rules = Rules() if scenario.all_rules else Rules(thresholds=dict.fromkeys(DEFAULT_METRICS))
    entries = {
        case.id: Entry(
            hash=case.hash,
            samples=tuple(Sample.of(make_trial(case, s, before[s, index], slips)) for s in range(SAMPLES)),
            seal="",
        )
        for index, case in enumerate(cases)
    }
    baseline = Baseline(judge=NO_JUDGE, cases=entries)

    trials = [make_trial(case, 0, now[0, index], slips) for index, case in enumerate(cases)]
    trials += [
        make_trial(case, sample, now[sample, int(case.id)], slips)
        for case in suspects(cases, trials, baseline, rules)
        for sample in range(1, SAMPLES)
    ]
    blocked = not decide(cases, trials, baseline, rules).passed
    naive = bool((before[0].mean(axis=0) - now[0].mean(axis=0) > FIXED_TOLERANCE).any())
    return blocked, naive, len(trials) - len(cases)


def simulate(scenario: Scenario, trials: int, seed: int) -> list[object]:
    random = np.random.default_rng([seed, SCENARIOS.index(scenario)])
    cases = [
        Case(id=str(index), question="A question?", critical=scenario.all_rules and index < CRITICAL_CASES)
        for index in range(scenario.size)
    ]
    blocked, naive, extra = np.mean([one_change(scenario, cases, random) for _ in range(trials)], axis=0)
    return [scenario.name, scenario.size, f"{blocked:.2%}", f"{naive:.1%}", f"{extra:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    rows = [simulate(scenario, arguments.trials, arguments.seed) for scenario in SCENARIOS]
    headers = ["change", "cases", "gate blocks", "a fixed 0.01 blocks", "extra samples a run"]
    print(tabulate(rows, headers, tablefmt="github"))


if __name__ == "__main__":
    main()
