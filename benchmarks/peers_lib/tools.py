"""How each tool is installed and run. Every method but `install` and `scores` gives a command."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

from ragcheck.records.metrics import DEFAULT_METRICS

MODEL = "gpt-4o-mini"
HERE = Path(__file__).parent
JUDGED_RUNS = ("defaults", "cold", "cached", "changed")


class Ragcheck:
    verdicts = (0, 1)
    """The exit codes of a run that reached its end."""

    def __init__(self, engine, _):
        self._engine = engine
        self.runs = (*JUDGED_RUNS, "start", "validate", "checks") if engine == "ragas" else JUDGED_RUNS

    def install(self):
        """It is the one that runs this."""

    def evaluate(self, folder, in_flight, cache):
        judge = {"engine": self._engine, "model": MODEL} | ({"concurrency": in_flight} if in_flight else {})
        return self._command(folder, "run", judge=judge)

    def scores(self, folder):
        cases = json.loads((folder / "ragcheck-report/result.json").read_text())["cases"]
        return [
            [case["scores"][m] for m in DEFAULT_METRICS if case["scores"][m] is not None] for case in cases
        ]

    def start(self, folder):
        return self._command(folder, "--help")

    def validate(self, folder):
        return self._command(folder, "validate")

    def checks(self, folder):
        return self._command(folder, "run", metrics=[], checks={"contains": "euros"})

    def _command(self, folder, argument, **config):
        (folder / "ragcheck.yaml").write_text(json.dumps({"dataset": "cases.json"} | config))
        return [sys.executable, "-m", "ragcheck", argument]


class PythonPeer:
    verdicts = (0,)

    def __init__(self, name, requirements, environments):
        self._requirements = requirements
        self._environment = environments / name
        self._python = self._environment / "bin/python"
        self._script = HERE / f"run_{name}.py"

    def install(self):
        subprocess.check_call(
            ["uv", "venv", "-q", "--allow-existing", "-p", sys.executable, self._environment]
        )
        install = [
            "uv",
            "pip",
            "install",
            "-q",
            "--compile-bytecode",
            "-p",
            self._python,
            *self._requirements,
        ]
        subprocess.check_call(install)

    def evaluate(self, folder, in_flight, cache):
        return [self._python, self._script, json.dumps({"in_flight": in_flight, "cache": cache})]

    def scores(self, folder):
        return json.loads((folder / "scores.json").read_text())


class Ragas(PythonPeer):
    """On defaults `evaluate()`; with a number in flight its fastest API, `ragas.metrics.collections`."""

    runs = (*JUDGED_RUNS, "start")

    def __init__(self, environments):
        super().__init__("ragas", ["ragas==0.4.3", "langchain-community<0.4.2"], environments)

    def start(self, folder):
        return [self._python, "-c", "import ragas"]


class DeepEval(PythonPeer):
    runs = (*JUDGED_RUNS, "start", "checks")

    def __init__(self, environments):
        super().__init__("deepeval", ["deepeval==4.3.1"], environments)

    def start(self, folder):
        return [self._environment / "bin/deepeval", "--help"]

    def checks(self, folder):
        return [self._python, self._script, json.dumps({"pattern": "(?s).*euros.*"})]


class Promptfoo:
    runs = (*JUDGED_RUNS, "start", "validate", "checks")
    verdicts = (0, 100)
    # It has no context precision; context relevance is its nearest.
    ASSERTIONS = (
        {"type": "context-faithfulness"},
        {"type": "answer-relevance"},
        {"type": "context-relevance"},
        {"type": "context-recall", "value": "{{reference}}"},
    )

    def __init__(self, environments):
        self._prefix = environments / "promptfoo"
        self._program = self._prefix / "node_modules/.bin/promptfoo"

    def install(self):
        install = ["npm", "install", "--silent", "--no-audit", "--ignore-scripts", "--prefix", self._prefix]
        subprocess.check_call([*install, "promptfoo@0.126.0"])

    def evaluate(self, folder, in_flight, cache):
        self._configure(folder, self.ASSERTIONS)
        return [self._program, "eval", "-o", "scores.json", *(["-j", in_flight] if in_flight else [])]

    def scores(self, folder):
        results = json.loads((folder / "scores.json").read_text())["results"]["results"]
        graded = [result["gradingResult"]["componentResults"] for result in results]
        return [
            [g["score"] for g in parts if not g.get("metadata", {}).get("graderError")] for parts in graded
        ]

    def start(self, folder):
        return [self._program, "--help"]

    def validate(self, folder):
        self._configure(folder, self.ASSERTIONS)
        return [self._program, "validate"]

    def checks(self, folder):
        self._configure(folder, [{"type": "contains", "value": "euros"}])
        return [self._program, "eval"]

    def _configure(self, folder, assertions):
        graders = {"text": f"openai:chat:{MODEL}", "embedding": "openai:embedding:text-embedding-3-small"}
        cases = json.loads((folder / "cases.json").read_text())
        config = {
            "prompts": ["{{answer}}"],
            "providers": ["echo"],
            "defaultTest": {"assert": assertions, "options": {"provider": graders}},
            "tests": [
                {
                    "vars": {
                        "query": case["question"],
                        "answer": case["answer"],
                        "reference": case["reference"],
                        "context": "\n".join(case["contexts"]),
                    }
                }
                for case in cases
            ],
        }
        (folder / "promptfooconfig.json").write_text(json.dumps(config))


TOOLS = {
    "ragcheck-ragas": partial(Ragcheck, "ragas"),
    "ragcheck-audit": partial(Ragcheck, "audit"),
    "ragas": Ragas,
    "deepeval": DeepEval,
    "promptfoo": Promptfoo,
}
