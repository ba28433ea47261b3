import json
import sys

import pytest

from ragcheck.errors import RagcheckError
from tests.pipeline.asking import ask, case, is_running, passages, said

AWKWARD = '$(touch pwned); "it\'s" {{question}} {question}\nЖ'


def run(project, command, cases=("Q",), **settings):
    return ask(project.folder, cases, command=command, concurrency=1, **settings)


def test_the_case_arrives_as_json_on_stdin(project):
    script = "import json, sys; question = json.load(sys.stdin); print(json.dumps({'answer': f'{question}'}))"
    history = [{"role": "user", "content": "Hi"}]
    cases = [AWKWARD, case("Q", reference="R", inputs={"a": 1}, history=history)]
    assert said(run(project, [sys.executable, "-c", script], cases)) == [
        str({"question": AWKWARD}),
        str({"question": "Q", "inputs": {"a": 1}, "history": history}),
    ]


@pytest.mark.parametrize("placeholder", ["{{question}}", "{{ question }}", "{question}"])
def test_the_question_stays_one_argument(project, placeholder):
    assert said(run(project, ["printf", "%s|", f"q={placeholder}"], [AWKWARD])) == [f"q={AWKWARD}|"]
    assert not (project.folder / "pwned").exists()


def test_replies_in_json_or_text(project):
    project.write("ask.sh", '#!/bin/sh\nhead -c 5000000 /dev/zero >&2\nprintf %s "$1"').chmod(0o755)
    reply = {"answer": "A", "contexts": [{"text": "P", "source": "faq.md"}]}
    texts = ["42", "null", "[1] says so.", '"Yes", it says.', 'Here:\n{"label": "spam"}', '{"label": "spam"}']
    replies = [json.dumps(reply), f"loading\n{json.dumps(reply, indent=2)}"]
    *plain, whole, below_logs = run(project, "./ask.sh {{question}}", texts + replies)
    assert said(plain) == texts
    for output in (whole, below_logs):
        assert (output.answer, passages(output)) == ("A", [("P", "faq.md")])


def test_a_fault_costs_only_its_own_case(project):
    scripts = {
        "echo no index >&2; exit 3": "FAILED the command exited with code 3; its last log line: no index",
        "kill -9 $$": "FAILED the command was killed by SIGKILL",
        "yes": "FAILED the pipeline's reply is over the limit of 32 MB",
        "sleep 600": "FAILED timed out: no answer within 1.5 s (pipeline.timeout)",
        "test -e tried || { touch tried; exit 1; }; echo second try": "second try",
        "sleep 600 & echo $! > pid; echo done": "done",
    }
    command = ["sh", "-c", 'eval "$0"', "{{question}}"]
    assert said(run(project, command, scripts, timeout=1.5)) == list(scripts.values())
    assert not is_running(project.read("pid").strip())


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (["./absent"], "no executable `./absent`"),
        (["sh", "-c", "echo {{question}}"], "cannot hold the question"),
    ],
)
def test_a_command_that_cannot_run_is_one_error(project, command, cause):
    with pytest.raises(RagcheckError, match=cause):
        run(project, command)
