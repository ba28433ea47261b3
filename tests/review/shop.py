"""A small shop's answers, with faults that the fake judge sees."""

import json
from itertools import pairwise

PASSAGE = "Returns are free. Items can be sent back within 30 days. Refunds go to the original card."
GOOD = "Returns are free. Refunds go to the original card."
INVENTED = "A courier brings flowers every Tuesday."
MENDED = "Items can be sent back within 30 days."
BAD = f"Returns are free. {INVENTED} Refunds go to the original card."


def cases(good=3, bad=3):
    answers = {f"good-{n}": GOOD for n in range(good)} | {f"bad-{n}": BAD for n in range(bad)}
    return [
        {"id": name, "question": f"How do returns work ({place})?", "answer": answer, "contexts": [PASSAGE]}
        for place, (name, answer) in enumerate(answers.items())
    ]


def run(project, judge, rows=None, **settings):
    project.cases(rows or cases(), "golden/cases.jsonl")
    config = {"dataset": "golden/cases.jsonl", "metrics": ["faithfulness"]} | settings
    project.config(judge=judge.settings(engine="audit"), **config)
    return project.ragcheck("run")


def page_data(path):
    html = path.read_text(encoding="utf-8")
    return json.loads(html.partition('id="data">')[2].partition("</script>")[0])


def write_review(page, reviewer, verdicts, **fields):
    """The file that a reviewer's download would be, with `verdicts` by case id."""
    data = page_data(page)
    labels = [
        {"id": answer["id"], "seen": answer["seen"], "faithful": verdicts[answer["id"]]} | fields
        for answer in data["answers"]
        if answer["id"] in verdicts
    ]
    review = {"format": "ragcheck-review/1", "reviewer": reviewer, "tiebreak": data["tiebreak"]}
    path = page.parent.parent / f"{reviewer}.review.json"
    path.write_text(json.dumps(review | {"labels": labels}))
    return path


def is_rewrite(request):
    return "You correct sentences" in request.text


def rewriting(*rounds):
    """A hook under which each flagged sentence becomes the first of `rounds`, then the next, and so on."""

    def hook(request):
        if is_rewrite(request):
            following = dict(pairwise(rounds))
            sentences = json.JSONDecoder().raw_decode(request.texts[-1])[0]["sentences"]
            return {"rewrites": [one | {"text": following.get(one["text"], rounds[0])} for one in sentences]}
        return None

    return hook
