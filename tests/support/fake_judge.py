"""An OpenAI-compatible server on loopback, whose replies depend on the content of each request.

    with FakeJudge() as judge:
        project.config(judge=judge.settings())  # or judge.settings(engine="audit")
        ...
        judge.requests  # every Request so far

`judge.hook = lambda request: ...` may return a `Response` to send instead (see `error`, `says` and `DROP`),
a dict to say as JSON, or None for the usual reply. `judge.delay` is a number of seconds, or a
function of the reply's tokens.
"""

import base64
import json
import struct
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler

from tests.support import fake_replies
from tests.support.loopback import LoopbackServer


@dataclass
class Request:
    path: str
    headers: dict
    body: dict
    number: int
    time: float = field(default_factory=time.monotonic)
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def is_embedding(self):
        return self.path.partition("?")[0].endswith("/embeddings")

    @property
    def texts(self):
        if self.is_embedding:
            return [self.body["input"]] if isinstance(self.body["input"], str) else self.body["input"]
        contents = [message["content"] for message in self.body["messages"]]
        return [c if isinstance(c, str) else "".join(part["text"] for part in c) for c in contents]

    @property
    def text(self):
        return "\n".join(self.texts)

    @property
    def kind(self):
        """`embedding`, or a key of `fake_replies.KINDS`."""
        return "embedding" if self.is_embedding else fake_replies.kind_of(self.text)

    @property
    def given(self):
        """The JSON that the prompt holds."""
        return json.JSONDecoder().raw_decode(self.texts[-1].rpartition("\ninput: ")[2])[0]

    @property
    def usual_reply(self):
        return fake_replies.KINDS[self.kind][1](self.given) if self.kind else "I do not know this prompt."


@dataclass
class Response:
    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)


DROP = Response(status=0)
"""Closes the connection without a word."""


def error(status, message="Something went wrong.", headers=None, **fields):
    return Response(status, {"error": {"message": message, **fields}}, headers or {})


def says(content, finish_reason="stop", usage=None, **message):
    text = (
        content
        if isinstance(content, str | None)
        else json.dumps(content, ensure_ascii=False, separators=",:")
    )
    choice = {
        "index": 0,
        "finish_reason": finish_reason,
        "message": {"role": "assistant", "content": text, **message},
    }
    body = {"id": "1", "object": "chat.completion", "created": 0, "model": "fake", "choices": [choice]}
    return Response(body=body | {"usage": usage or {}})


class FakeJudge(LoopbackServer):
    request_queue_size = 1024

    def __init__(self, hook=None, delay=0.0, port=0):
        super().__init__(_Handler, port)
        self.hook = hook
        self.delay = delay
        self.requests = []
        self.connections = 0
        self.in_flight = 0
        self.most_in_flight = 0
        self._lock = threading.Lock()
        self.url = f"{self.origin}/v1"

    def settings(self, **more):
        """The `judge` section of a config."""
        return {"model": "fake", "base_url": self.url} | more

    def serve(self, path, headers, body):
        with self._lock:
            request = Request(path, headers, body, len(self.requests))
            self.requests.append(request)
            self.in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            response = self._respond(request)
            if response.status == 200:
                time.sleep(self.delay(request.output_tokens) if callable(self.delay) else self.delay)
            return response
        finally:
            with self._lock:
                self.in_flight -= 1

    def _respond(self, request):
        response = self.hook(request) if self.hook else None
        if response is None:
            response = _embeddings(request) if request.is_embedding else request.usual_reply
        if not isinstance(response, Response):
            response = says(response)
        if isinstance(response.body, dict) and "usage" in response.body:
            _count_tokens(request, response.body)
        return response


def _embeddings(request):
    vectors = [fake_replies.embedding(str(text)) for text in request.texts]
    if request.body.get("encoding_format") == "base64":
        vectors = [base64.b64encode(struct.pack(f"{len(v)}f", *v)).decode() for v in vectors]
    data = [{"object": "embedding", "index": index, "embedding": v} for index, v in enumerate(vectors)]
    return Response(body={"object": "list", "model": "fake", "data": data, "usage": {}})


def _count_tokens(request, body):
    """Four characters make a token. A schema is paid for like the prompt."""
    if choices := body.get("choices"):
        body["choices"] = [choices[0] | {"index": index} for index in range(request.body.get("n") or 1)]
    schemas = [request.body[name] for name in ("response_format", "tools") if name in request.body]
    request.input_tokens = len("".join([*map(str, request.texts), *map(json.dumps, schemas)])) // 4
    request.output_tokens = sum(len(c["message"]["content"] or "") for c in body.get("choices", ())) // 4
    usage = {"prompt_tokens": request.input_tokens, "completion_tokens": request.output_tokens} | body[
        "usage"
    ]
    body["usage"] = usage | {"total_tokens": usage["prompt_tokens"] + usage["completion_tokens"]}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        self.server.connections += 1
        with suppress(ConnectionError):  # a client that has stopped waiting
            super().handle()

    def do_POST(self):
        length = int(self.headers["Content-Length"])
        sent = self.rfile.read(length)
        headers = {name.lower(): value for name, value in self.headers.items()}
        response = self.server.serve(self.path, headers, json.loads(sent)) if len(sent) == length else DROP
        if response is DROP:
            self.close_connection = True
            return
        payload = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
        self.send_response(response.status)
        usual = {"Content-Type": "application/json", "Content-Length": len(payload)}
        for name, value in (usual | response.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        pass
