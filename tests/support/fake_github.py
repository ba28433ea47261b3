"""A loopback stand-in for the comments and issues of GitHub's REST API."""

import itertools
import json
import re
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import LoopbackServer

TOKEN = "ghs_loopback_token_0123456789"
BOT = "github-actions[bot]"
REPOSITORY = "acme/rag"


class FakeGitHub(LoopbackServer):
    """Serves under `/api/v3`, as Enterprise Server does."""

    def __init__(self):
        super().__init__(_Handler)
        self.comments, self.issues, self.requests = [], [], []
        self.faults = []
        """(method, status, body, headers): each answers the next request of its method, once."""
        self.login = BOT
        """Whose token it is. A bot's may not ask REST."""
        self._ids = itertools.count(1)
        self.url = f"{self.origin}/api/v3"

    def add(self, posts, body, author=None, **fields):
        number = next(self._ids)
        user = {"login": author or self.login}
        posts.append({"id": number, "number": number, "state": "open", "user": user, "body": body} | fields)
        return posts[-1]

    def answer(self, method, target, body):
        self.requests.append((method, target))
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        for fault in self.faults:
            if fault[0] == method:
                self.faults.remove(fault)
                return fault[1:]
        if url.path == "/api/v3/user":
            return (403, {}, {}) if self.login.endswith("[bot]") else (200, {"login": self.login}, {})
        if url.path == "/api/graphql":
            return 200, {"data": {"viewer": {"login": self.login}}}, {}
        if len(body.get("body", "")) > 65_536:
            return 422, {"message": "Body is too long (maximum is 65536 characters)"}, {}
        path = re.fullmatch(rf"/api/v3/(?:repos/{REPOSITORY}|repositories/1)/(issues.*)", url.path)[1]
        posts = self.comments if "comments" in path else self.issues
        if method == "POST":
            return 201, self.add(posts, **body), {}
        if method == "PATCH":
            post = next(post for post in posts if post["id"] == int(path.rpartition("/")[2]))
            post.update(body)
            return 200, post, {}
        listed = [post for post in posts if post["state"] == "open"]
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        link = f'<{self.url}/repositories/1/{path}?per_page={size}&page={page + 1}>; rel="next"'
        return 200, listed[(page - 1) * size :][:size], {"Link": link} if len(listed) > page * size else {}


class _Handler(BaseHTTPRequestHandler):
    def serve(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        if self.headers["Authorization"] == f"Bearer {TOKEN}":
            status, reply, headers = self.server.answer(self.command, self.path, body)
        else:
            status, reply, headers = 401, {"message": "Bad credentials"}, {}
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_PATCH = serve  # noqa: N815

    def log_message(self, *_):
        pass
