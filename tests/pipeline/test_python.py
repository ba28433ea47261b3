import ast
import asyncio
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from pydantic import ValidationError

from ragcheck.config.pipeline import PipelineConfig
from ragcheck.errors import RagcheckError
from ragcheck.pipeline import pool, worker
from ragcheck.pipeline.environment import find_interpreter
from ragcheck.pipeline.open import open_pipeline
from ragcheck.pipeline.worker.calling import adapt
from ragcheck.pipeline.worker.request import Request
from ragcheck.records.output import Output
from tests.pipeline.asking import ask, case, is_running, passages, said

COUNT_LOADS = "open('loads', 'a').write('x')\n"


@pytest.fixture
def run(project):
    def run(source, cases=("Q",), **settings):
        project.write("app.py", source)
        return ask(project.folder, cases, **{"python": "app:answer", "concurrency": 2} | settings)

    return run


@pytest.fixture
def heavy(monkeypatch):
    monkeypatch.setattr(pool, "_HEAVY_SECONDS", 0)


@pytest.fixture(params=[0, 1000], ids=["heavy", "light"])
def _any_weight(request, monkeypatch):
    monkeypatch.setattr(pool, "_HEAVY_SECONDS", request.param)


@pytest.mark.usefixtures("_any_weight")
def test_sync_async_and_streamed_answers(run):
    source = """
        import asyncio, sys

        async def later(text):
            await asyncio.sleep(0)
            return text

        async def tokens():
            yield "O"
            yield "K"

        def answer(question):
            return eval(question)
    """
    calls = [
        "later('OK')",
        "asyncio.run(later('OK'))",
        "later('OK')",
        "tokens()",
        "(letter for letter in 'OK')",
        "{'answer': tokens(), 'contexts': later(['P'])}",
        "sys.stdin.read() or 'OK'",
    ]
    assert said(run(source, calls)) == ["OK"] * len(calls)


@pytest.mark.parametrize(
    "target", ["shop.rag:bot.engine", "shop/rag.py:bot.engine", "shop.rag:Engine", "my-scripts/ask.py:answer"]
)
def test_ways_to_name_the_pipeline(project, target):
    project.write("shop/__init__.py", "")
    project.write("shop/words.py", "WORD = open('word.txt').read()")
    project.write("word.txt", "OK")
    project.write(
        "shop/rag.py",
        """
        from .words import WORD

        class Engine:
            def query(self, text):
                return WORD

        class bot:
            engine = Engine()
        """,
    )
    project.write("my-scripts/shapes.py", "from shop.words import WORD")
    project.write("my-scripts/ask.py", "from shapes import WORD\ndef answer(question): return WORD")
    assert said(ask(project.folder, ["Q"], python=target)) == ["OK"]


def test_passages_that_a_stream_fills_in(run):
    source = """
        def answer(question):
            found = []

            def tokens():
                found.append("P")
                yield "A"

            return {"answer": tokens(), "contexts": found}
    """
    assert passages(run(source)[0]) == [("P", None)]


def test_modules_do_not_shadow_each_other(project, run):
    for name in ("secrets", "shapes", "request", "config"):
        project.write(f"{name}.py", "X = 'x'")
    project.write("resource.py", "raise SystemExit")
    source = "import secrets, shapes, request, config\nanswer = lambda q: secrets.X + shapes.X + request.X"
    assert said(run(source)) == ["xxx"]


HISTORY = [{"role": "user", "content": "Hi"}]


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda text: text, "Q"),
        (lambda question, top_k=3: (question, top_k), ("Q", 3)),
        (lambda q, tenant: (q, tenant), ("Q", "acme")),
        (lambda q, inputs, history: (q, inputs, history), ("Q", {"tenant": "acme"}, HISTORY)),
        (lambda chat_history, question: (chat_history, question), (HISTORY, "Q")),
        (lambda *, query: query, "Q"),
        (lambda q, **rest: (q, rest), ("Q", {"tenant": "acme", "history": HISTORY})),
        (lambda **rest: rest, {"question": "Q", "tenant": "acme", "history": HISTORY}),
        (lambda messages: messages, [*HISTORY, {"role": "user", "content": "Q"}]),
    ],
)
def test_a_function_gets_what_it_asks_for(function, expected):
    assert adapt(function)(Request("Q", {"tenant": "acme"}, HISTORY)) == expected


def test_the_reference_and_githubs_tokens_stay_out(run, monkeypatch):
    for name in ("GITHUB_TOKEN", "GH_TOKEN", "ACTIONS_RUNTIME_TOKEN", "GITHUB_OUTPUT", "GITHUB_ENV"):
        monkeypatch.setenv(name, f"hidden-{name}-value")
    monkeypatch.setenv("X_COPY", "Bearer hidden-GITHUB_TOKEN-value")
    monkeypatch.setenv("X_MINE", "1")
    source = """
        import os

        def answer(question, **rest):
            names = [name for name, value in os.environ.items() if "hidden-" in value or name == "X_MINE"]
            return {"answer": [names, rest]}
    """
    asked = case("Q", reference="R", expected="E", inputs={"tenant": "acme"}, history=HISTORY)
    assert json.loads(run(source, [asked])[0].answer) == [["X_MINE"], {"tenant": "acme", "history": HISTORY}]


@pytest.mark.usefixtures("_any_weight")
@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("1 / 0", "app.py:4: ZeroDivisionError: division by zero"),
        ("sys.exit(3)", "app.py:4: SystemExit: 3"),
        ("os._exit(0)", "the process exited with code 0"),
        ("os.kill(os.getpid(), 11)", "the process was killed by SIGSEGV"),
        ("time.sleep(600)", "timed out"),
        ("re.match('(a*)*b', 'a' * 99)", "timed out"),
        ("[os.write(2, b'x' * 9999) and time.sleep(0) for _ in iter(int, 1)]", "timed out"),
        ("return iter(lambda: 'x' * 9999, 0)", "the pipeline's reply is over the limit of 32 MB"),
        ("return 'x' * 2**25", "the pipeline's reply is over the limit of 32 MB"),
    ],
)
def test_a_fault_costs_only_its_own_case(run, fault, reason):
    source = f"""\
        import os, re, sys, time
        def answer(question):
            if question == "bad":
                {fault}
            time.sleep(0.02)
            return question
    """
    timeout = 1 if reason == "timed out" else 30
    first, bad, *rest = said(run(source, ["a", "bad", "b", "c"], timeout=timeout))
    assert [first, *rest] == ["a", "b", "c"]
    assert bad.startswith(f"FAILED {reason}")


def test_a_passing_fault_is_retried_and_a_lasting_one_soon_costs_less(project, run):
    source = """
        seen = set()

        def answer(question):
            open("calls", "a").write("x")
            if question == "lasting" or question not in seen:
                seen.add(question)
                raise ConnectionError("reset")
            return question
    """
    assert said(run(source, ["a", "b", "c"])) == ["a", "b", "c"]
    assert all("reset" in result.reason for result in run(source, ["lasting"] * 100))
    assert len(project.read("calls")) < 230


MEET = """
import os, time

def answer(question):
    open("in-" + question, "w").close()
    while sum(name.startswith("in-") for name in os.listdir()) < 3:
        time.sleep(0.01)
    return question
"""


def test_a_light_pipeline_runs_side_by_side_and_need_not_be_thread_safe(run, monkeypatch):
    monkeypatch.setattr(pool, "_HEAVY_SECONDS", 1000)
    source = MEET + "def unsafe(question):\n global last; last = question; answer(question); return last"
    assert said(run(source, "abc", python="app:unsafe", concurrency=3)) == list("abc")


def test_a_slow_import_happens_once_and_is_not_timed(project, run):
    results = run(COUNT_LOADS + MEET + "time.sleep(1.2)", "abcdefgh", concurrency=8, timeout=1)
    assert said(results) == list("abcdefgh")
    assert project.read("loads") == "x"
    assert max(result.seconds for result in results) < 1


def test_a_large_pipeline_is_loaded_once(project, run):
    assert said(run(COUNT_LOADS + MEET + "index = b'x' * 2**26", "abc", concurrency=32)) == list("abc")
    assert project.read("loads") == "x"


def test_queueing_is_not_timed(run):
    source = "import time\ndef answer(question): time.sleep(0.15); return question"
    assert said(run(source, "abcdefgh", concurrency=1, timeout=1)) == list("abcdefgh")


@pytest.mark.usefixtures("_any_weight")
def test_objects_bound_to_the_importing_thread_or_its_loop(run):
    source = """
        import asyncio, sqlite3

        database = sqlite3.connect(":memory:")
        loop = asyncio.new_event_loop()
        asyncio.set_event_loop(loop)

        def answer(question):
            return database.execute("select ?", [question]).fetchone()[0]

        async def later(question):
            assert asyncio.get_running_loop() is loop
            return answer(question)
    """
    for target in ("app:answer", "app:later"):
        assert said(run(source, "abcdefgh", python=target)) == list("abcdefgh")


@pytest.mark.usefixtures("_any_weight")
def test_an_index_that_opens_in_one_process_only(run):
    source = """
        import fcntl, os, time

        lock = open("lock", "w")
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)

        def answer(question):
            time.sleep(0.05)
            return os._exit(1) if question == "c" else question
    """
    results = said(run(source, "abcdef", concurrency=3))
    assert results == [*"ab", "FAILED the process exited with code 1", *"def"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("\nimport no_such_package", "app.py:2: ModuleNotFoundError.*\n.*pipeline.interpreter"),
        ("def answer(:", r"SyntaxError.*app.py, line 1"),
        ("def other(question): ...", "no attribute 'answer'"),
        ("answer = 3", "not a function"),
        ("def answer(): ...", "must take the question"),
        ("import os; os.write(2, b'no index\\n'); os._exit(4)", "exited with code 4.*no index"),
    ],
)
def test_an_import_failure_is_one_clear_error(run, source, cause):
    with pytest.raises(RagcheckError, match=cause) as error:
        run(source)
    assert find_interpreter(None, os.curdir) in str(error.value)


def test_a_hanging_import_ends(run):
    with pytest.raises(RagcheckError, match="startup_timeout"):
        run("import time; time.sleep(600)", startup_timeout=0.3)


def test_a_target_without_an_attribute_is_refused():
    with pytest.raises(ValidationError, match="module:function"):
        PipelineConfig(python="app.rag.answer")


def test_the_users_own_environment_runs_the_pipeline(project, run):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", project.folder / "env"], check=True)
    source = "import sys\ndef answer(question): return sys.prefix"
    assert said(run(source, interpreter="env")) == [str(project.folder / "env")]
    with pytest.raises(RagcheckError, match="no program `nowhere/python`"):
        run(source, interpreter="nowhere/python")
    project.write("broken", "not a program").chmod(0o755)
    with pytest.raises(RagcheckError, match="broken"):
        run(source, interpreter="broken")


def test_the_default_interpreter_is_the_shells(project, monkeypatch):
    tool, system = project.folder / "archive-v0/tool", project.folder / "system"
    monkeypatch.setattr(sys, "prefix", str(tool))
    monkeypatch.setenv("PATH", f"{tool}/bin:{system}")
    project.write("archive-v0/tool/bin/python", "").chmod(0o755)
    assert find_interpreter(None, project.folder) == sys.executable
    for name in ("python3", "python"):
        project.write(f"system/{name}", "").chmod(0o755)
        assert find_interpreter(None, project.folder) == str(system / name)


@pytest.mark.parametrize(
    "file", sorted(Path(worker.__file__).parent.glob("*.py")), ids=lambda file: file.name
)
def test_the_worker_is_written_for_python_3_9(file):
    ast.parse(file.read_text(), feature_version=(3, 9))


def test_off_the_main_thread(run):
    with ThreadPoolExecutor() as threads:
        assert said(threads.submit(run, "answer = lambda q: q + chr(0xD800)").result()) == ["Q?"]


def test_cancelling_leaves_no_process(project):
    project.write(
        "app.py", "import os, time\ndef answer(q): os.symlink(str(os.getpid()), 'pid'); time.sleep(600)"
    )

    async def ask_one():
        async with open_pipeline(PipelineConfig(python="app:answer"), project.folder) as pipeline:
            await pipeline.ask(case("Q"))

    async def cancel():
        task = asyncio.create_task(ask_one())
        while not (project.folder / "pid").is_symlink():
            await asyncio.sleep(0.01)
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(cancel())
    assert not is_running((project.folder / "pid").readlink())


def test_exit_handlers_run(project, run):
    run("import atexit\natexit.register(lambda: open('flushed', 'w').close())\nanswer = str.upper")
    assert (project.folder / "flushed").exists()


def test_recorded_answers(project):
    recorded = Output(answer="A", seconds=2)
    present, absent = ask(project.folder, [case("Q", recorded=recorded), "Q"])
    assert present == recorded
    assert "no recorded `answer`" in absent.reason
