"""A scripted RAG system with a loopback judge: each case's replies are set by the test."""

import json
import sys

APP = """
import json, pathlib

SCRIPT = json.loads(pathlib.Path("script.json").read_text())
asked = {}

def answer(question):
    replies = SCRIPT[question]
    turn = asked[question] = asked.get(question, -1) + 1
    reply = replies[min(turn, len(replies) - 1)]
    if reply == "raise":
        raise ValueError("the index is gone")
    return reply
"""
INVENTED = "Penguins deliver parcels overnight."
REFUSAL = "Sorry, the documents do not say."


def fact(name):
    return f"The {name} kettle is made of steel."


def reply(name, answer=None, **more):
    passage = {"text": f"{fact(name)} Its lid is secretly violet.", "source": f"{name}.md"}
    return {"answer": fact(name) if answer is None else answer, "contexts": [passage]} | more


class Shop:
    def __init__(self, project, judge, size=12):
        self.project, self.judge = project, judge
        self.settings = {
            "pipeline": {"python": "app:answer", "interpreter": sys.executable, "concurrency": 1},
            "judge": judge.settings(engine="audit"),
            "baseline": "baseline.json",
        }
        self.cases, self.script = {}, {}
        project.in_process = True
        project.write("app.py", APP)
        for number in range(size):
            self.add("k" + chr(97 + number // 26) + chr(97 + number % 26))

    def add(self, name, *replies, **fields):
        question = f"What is the {name} kettle made of?"
        self.cases[name] = {"id": name, "question": question, "reference": fact(name)} | fields
        self.script[name] = list(replies) or [reply(name)]

    def say(self, name, *answers):
        """One answer for each time that the case is asked in a run; the last repeats."""
        self.script[name] = [answer if answer == "raise" else reply(name, answer) for answer in answers]

    def invent(self, names):
        """Halves these cases' faithfulness."""
        for name in names:
            self.say(name, f"{fact(name)} {INVENTED}")

    def first(self, number):
        return list(self.cases)[:number]

    def save(self):
        self.project.cases(self.cases.values())
        self.project.config(**self.settings)
        script = {case["question"]: self.script[name] for name, case in self.cases.items()}
        self.project.write("script.json", json.dumps(script))

    def ragcheck(self, *arguments, expect):
        self.save()
        self.judge.requests.clear()
        return self.project.ragcheck(*arguments, expect=expect)

    def record(self, *arguments, expect=0):
        return self.ragcheck("baseline", *arguments, expect=expect)

    def run(self, *arguments, expect):
        """The result, with its cases by id, and the printed text under `output`."""
        done = self.ragcheck("run", *arguments, expect=expect)
        result = self.project.result()
        return result | {"cases": {case["id"]: case for case in result["cases"]}, "output": done.output}


def rules_broken(result):
    return {(f["rule"], f["subject"]) for f in result["findings"] if not f["inherited"]}
