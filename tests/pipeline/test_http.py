import asyncio
import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, unquote, urlsplit

import pytest

from ragcheck.config.pipeline import PipelineConfig
from ragcheck.errors import RagcheckError
from ragcheck.pipeline.open import open_pipeline
from tests.pipeline.asking import ask, case, passages, said

AWKWARD = 'a "b" \\ & c=d/?# {{question}} ${HOME}\nЖ'
SECRET = "planted-header-value-123"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        self.server.seen.append(self)
        with suppress(ConnectionError):
            self.server.behave(self)

    do_GET = do_POST  # noqa: N815

    @property
    def question(self):
        return json.loads(self.body)["question"]

    def reply(self, body, status=200, kind="application/json", **headers):
        self.send_response(status)
        for name, value in ({"Content_Type": kind} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """Holds its port from the start, and refuses connections until `start`."""

    request_queue_size = 64

    def __init__(self, behave):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server_bind()
        self.behave, self.seen, self.started = behave, [], False
        self.url = f"http://127.0.0.1:{self.server_port}"

    def start(self):
        self.server_activate()
        self.started = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()


@pytest.fixture
def serve():
    servers = []

    def serve(behave=lambda request: request.reply({"answer": "A"}), start=True):
        servers.append(server := Server(behave))
        if start:
            server.start()
        return server

    yield serve
    for server in servers:
        if server.started:
            server.shutdown()
        server.server_close()


def post(server, cases=("Q",), path="", settings=None, **http):
    return ask(Path(), cases, http={"url": server.url + path} | http, **settings or {})


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (None, {"question": AWKWARD, "inputs": {"k": 3}}),
        ({"q": "{{question}}", "top": "{{ inputs.k }}", "n": 1}, {"q": AWKWARD, "top": 3, "n": 1}),
        ({"q": ["Q: {{ question }} {other} {k}"]}, {"q": [f"Q: {AWKWARD} {{other}} 3"]}),
        ('{"q": "{question}"}', {"q": AWKWARD}),
        ({"messages": "{{messages}}"}, {"messages": [{"role": "user", "content": AWKWARD}]}),
    ],
)
def test_the_question_stays_text_in_the_body(serve, body, expected):
    server = serve()
    assert said(post(server, [case(AWKWARD, reference="R", inputs={"k": 3})], body=body)) == ["A"]
    assert json.loads(server.seen[0].body) == expected
    assert server.seen[0].headers["Content-Type"] == "application/json"


def test_the_question_stays_text_in_a_url_or_form(serve):
    server = serve()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    post(server, [AWKWARD], "/?v=1&question={{question}}")
    post(server, [AWKWARD], "/?v=1", method="get")
    post(server, [AWKWARD], headers=form, body={"v": 1, "question": "{{question}}"})
    post(server, [AWKWARD], headers=form, body="v=1&question={{question}}")
    for request in server.seen:
        assert parse_qs(request.body or urlsplit(request.path).query) == {"v": ["1"], "question": [AWKWARD]}
    post(server, [AWKWARD], "/ask/{question}")
    assert [request.command for request in server.seen] == ["GET", "GET", "POST", "POST", "GET"]
    assert unquote(server.seen[-1].path) == f"/ask/{AWKWARD}"


def test_a_case_that_does_not_fit_the_template_fails_alone(serve):
    cases = ["Q", case("Q", inputs={"user": "a\nb"}), case("Q", inputs={"user": "ann"})]
    missing, illegal, fine = said(post(serve(), cases, headers={"X-User": "{{user}}"}))
    assert ("no input" in missing, "header" in illegal, fine) == (True, True, "A")


@pytest.mark.parametrize(
    ("http", "cause"),
    [
        ({"headers": {"Authorization": "Bearer ${NOT_SET}"}}, "NOT_SET"),
        ({"headers": {"Authorization": "Bearer ${GITHUB_TOKEN}"}}, "GITHUB_TOKEN"),
        ({"headers": {"X-Key": "a\nb"}}, "X-Key"),
        ({"body": {"q": {"question": None}}}, "in quotes"),
        ({"body": '{"q": {{question}}}'}, "not valid JSON"),
        ({"answer": "$.answer"}, "not a JMESPath"),
        ({"url": "127.0.0.1/ask"}, "http://"),
    ],
)
def test_a_wrong_setting_stops_before_any_request(serve, monkeypatch, http, cause):
    monkeypatch.setenv("GITHUB_TOKEN", "token-of-the-job")
    server = serve()
    with pytest.raises(RagcheckError, match=cause):
        post(server, **http)
    assert not server.seen


def test_paths_into_the_reply(serve):
    data = {"said": "A", "hits": [{"body": "P", "doc": "faq.md"}], "none": None, "declined": True}
    server = serve(lambda request: request.reply({"data": data, "context": "not these", "refused": False}))
    [output] = post(server, answer="data.said", contexts="data.hits[*].{text: body, source: doc}")
    assert (output.answer, passages(output), output.refused) == ("A", [("P", "faq.md")], False)
    [output] = post(server, answer="data.none", contexts="data.none[*].text", refused="data.declined")
    assert (output.answer, output.contexts, output.refused) == ("", (), True)
    assert post(server, answer="data.said", contexts="data.hist")[0].contexts is None
    assert "nothing at `data.sayd`" in post(server, answer="data.sayd")[0].reason


@pytest.mark.parametrize(
    ("kind", "body", "expected"),
    [
        ("text/plain; charset=cp1251", "Да".encode("cp1251"), "Да"),
        ("text/html", b'{"answer": "A"}', "A"),
        ("application/json", b'{"answer": "A\\ud800", "score": NaN}', "A?"),
        ("text/event-stream", b': ping\n\ndata: {"answer": "O"}\r\n\r\ndata: K\n\ndata: [DONE]\n\n', "OK"),
        ("application/x-ndjson", b'{"response": "O"}\n{"response": "K", "done": true}\n', "OK"),
        ("text/html", b"<!DOCTYPE html><p>Log in", "FAILED the server sent a web page"),
        ("application/json", b'{"answer": "cut', "FAILED the server's reply is not valid JSON"),
        ("application/json", b"[" * 100_000, "FAILED the server's reply is not valid JSON"),
    ],
    ids=range(8),
)
def test_kinds_of_reply(serve, kind, body, expected):
    assert said(post(serve(lambda request: request.reply(body, kind=kind))))[0].startswith(expected)


def test_passing_faults_are_retried(serve):
    faults = [
        lambda request: request.reply("busy", 500),
        lambda request: None,
        lambda request: request.reply(b'{"ans', Content_Length="99"),
        lambda request: request.reply("slow down", 429, Retry_After="0.5"),
        lambda request: request.reply({"answer": "A"}),
    ]
    started = time.monotonic()
    [output] = post(serve(lambda request: faults.pop(0)(request)))
    assert output.answer == "A"
    assert time.monotonic() - started - output.seconds >= 0.5


def test_a_rate_limit_below_our_concurrency_loses_no_case(serve):
    busy = threading.Lock()

    def behave(request):
        if not busy.acquire(blocking=False):
            return request.reply("one at a time", 429)
        time.sleep(0.002)
        busy.release()
        return request.reply({"answer": "A"})

    assert said(post(serve(behave), ["Q"] * 40)) == ["A"] * 40


def test_a_lasting_fault_costs_only_its_own_case(serve):
    def behave(request):
        if request.question.isdigit():
            return request.reply("no", int(request.question))
        request.reply(b'{"answer": "A"}')
        while request.question == "drip":
            time.sleep(0.05)
            request.wfile.write(b" ")
        while request.question == "flood":
            request.wfile.write(b" " * 2**20)
        return None

    assert said(post(serve(behave), ["500", "403", "drip", "flood", "Q"], settings={"timeout": 1.5})) == [
        'FAILED HTTP 500: "no"',
        'FAILED HTTP 403: "no"',
        "FAILED timed out: no answer within 1.5 s (pipeline.timeout)",
        "FAILED the pipeline's reply is over the limit of 32 MB",
        "A",
    ]


def test_a_stall_of_ragcheck_itself_is_not_the_pipelines_time(serve):
    async def ask_and_stall():
        config = PipelineConfig(http=serve(behave).url, timeout=0.8)
        async with open_pipeline(config, Path()) as pipeline:
            asking = asyncio.create_task(pipeline.ask(case("Q")))
            await asyncio.to_thread(arrived.wait)
            stalled.set()
            time.sleep(1)
            return await asking

    def behave(request):
        arrived.set()
        stalled.wait()
        request.reply({"answer": "A"})

    arrived, stalled = threading.Event(), threading.Event()
    assert asyncio.run(ask_and_stall()).seconds < 0.8


def test_a_server_that_is_still_starting_is_waited_for(serve):
    statuses = [503, 200]
    server = serve(lambda request: request.reply({"answer": "A"}, statuses.pop(0)), start=False)
    threading.Timer(1.2, server.start).start()
    assert said(post(server, settings={"timeout": 1})) == ["A"]


def test_a_server_that_never_starts_is_one_error(serve):
    with pytest.raises(RagcheckError, match=r"did not come up within 0\.3 s"):
        post(serve(start=False), ["Q"] * 50, settings={"startup_timeout": 0.3})


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_wrong_credential_or_address_stops_the_run(serve, monkeypatch, status):
    monkeypatch.setenv("RAG_AUTH", f"Bearer {SECRET}\n")
    server = serve(lambda request: request.reply(request.headers["Authorization"].split()[1], status))
    with pytest.raises(RagcheckError, match=rf'HTTP {status}: "\[redacted\]"'):
        post(server, ["Q"] * 200, headers={"Authorization": "${RAG_AUTH}"})
    assert len(server.seen) < 20


def test_redirects_stay_on_the_server_and_cookies_are_not_kept(serve):
    other = serve()

    def behave(request):
        if request.path == "/ask/":
            return request.reply({"answer": request.headers.get("Cookie", "A")}, Set_Cookie="session=1")
        return request.reply("", 307, Location=other.url if request.question == "away" else "/ask/")

    results = said(post(serve(behave), ["Q", "Q", "away"], "/ask", {"concurrency": 1}))
    assert results == ["A", "A", f"FAILED HTTP 307: a redirect to {other.url} was not followed"]
    assert not other.seen


def test_an_echoed_header_is_in_no_report_or_log(serve, project):
    def behave(request):
        key = request.headers["X-Key"]
        if request.question == "error":
            return request.reply("x" * 477 + key, 400)
        calls = [{"name": "f", "arguments": {key: key}}]
        return request.reply({"answer": key, "contexts": [{"text": key, "source": key}], "tool_calls": calls})

    project.cases([{"question": "error"}, {"question": "echo"}])
    project.config(
        metrics=[], pipeline={"http": {"url": serve(behave).url, "headers": {"X-Key": "${PLAIN}"}}}
    )
    printed = project.ragcheck("run", expect=2, env={"PLAIN": SECRET}).output
    assert project.result()["cases"][1]["answer"] == "[redacted]"
    for text in (printed, *(file.read_text() for file in project.folder.rglob("*") if file.is_file())):
        assert SECRET[:10] not in text
