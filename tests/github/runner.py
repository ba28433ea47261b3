"""Plays GitHub's runner in the test's own process. `test_act.py` runs `action.yml` itself."""

import json
import os
import re
from pathlib import Path

from ragcheck.github import steps
from ragcheck.github.inputs import PREFIX, Inputs
from ragcheck.github.job import Job
from ragcheck.github.plan import Plan, make_plan
from ragcheck.github.publish import publish_result
from tests.support.fake_github import REPOSITORY, TOKEN
from tests.support.project import OUTSIDE


class Runner:
    def __init__(self, folder, project, github, monkeypatch):
        self.folder, self.project, self.monkeypatch = folder, project, monkeypatch
        for name in [name for name in os.environ if name.startswith(OUTSIDE)]:
            monkeypatch.delenv(name)
        self.set(
            GITHUB_API_URL=github.url,
            GITHUB_GRAPHQL_URL=f"{github.origin}/api/graphql",
            GITHUB_SERVER_URL=github.origin,
            GITHUB_REPOSITORY=REPOSITORY,
            GITHUB_TOKEN=TOKEN,
            GITHUB_RUN_ID=100,
            GITHUB_EVENT_PATH=folder / "event.json",
            GITHUB_OUTPUT=folder / "outputs",
            GITHUB_STEP_SUMMARY=folder / "summary",
            RUNNER_TEMP=folder,
        )
        monkeypatch.chdir(project.folder)
        self.event("pull_request")

    def set(self, **variables):
        for name, value in variables.items():
            self.monkeypatch.setenv(name, str(value))

    def event(self, name, *, private=True, base=None, head=None, ref="refs/heads/main", **payload):
        payload["repository"] = {"private": private, "default_branch": "main"}
        if name == "pull_request":
            payload["pull_request"] = {
                "number": 7,
                "base": {"sha": base, "ref": "main"},
                "head": {"sha": head},
            }
        (self.folder / "event.json").write_text(json.dumps(payload))
        self.set(GITHUB_EVENT_NAME=name, GITHUB_REF=ref)

    def publish(self, result, **options):
        publish_result(Job.from_environment(), result, Inputs(**options))

    def plan(self, **inputs):
        (self.folder / "outputs").write_text("")
        self.set(**{PREFIX + name.upper(): inputs.get(name, "") for name in Inputs.model_fields})
        make_plan(Job.from_environment(), Inputs.from_environment())
        return Plan.read(Path(self.outputs["plan"]))

    def action(self, **inputs):
        plan = self.plan(**inputs)
        if self.outputs["evaluate"] == "true":
            steps.evaluate(plan)
        steps.finish(Job.from_environment(), plan, self.outputs.get("ending", ""))
        return self.outputs

    @property
    def outputs(self):
        found = re.findall(r"^(.+?)<<(\w+)\n(.*?)\n\2\n", (self.folder / "outputs").read_text(), re.M | re.S)
        return {name: value for name, _, value in found}

    @property
    def summary(self):
        return (self.folder / "summary").read_text(encoding="utf-8")
