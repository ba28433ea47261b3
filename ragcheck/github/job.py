"""What GitHub tells a job about itself."""

import json
import os
from base64 import b64encode
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ragcheck.secrets import remember


@dataclass(frozen=True, kw_only=True)
class Job:
    event: str
    payload: dict[str, Any] = field(repr=False)
    repository: str
    sha: str
    ref: str
    run_id: int
    api_url: str
    graphql_url: str
    server_url: str
    token: str = field(repr=False)

    @classmethod
    def from_environment(cls) -> Self:
        def variable(name: str, default: str = "") -> str:
            return os.environ.get(f"GITHUB_{name}") or default

        remember(variable("TOKEN"))
        return cls(
            event=variable("EVENT_NAME"),
            payload=json.loads(Path(variable("EVENT_PATH")).read_bytes()) if variable("EVENT_PATH") else {},
            repository=variable("REPOSITORY"),
            sha=variable("SHA"),
            ref=variable("REF"),
            run_id=int(variable("RUN_ID", "0")),
            api_url=variable("API_URL", "https://api.github.com").rstrip("/"),
            graphql_url=variable("GRAPHQL_URL"),
            server_url=variable("SERVER_URL", "https://github.com").rstrip("/"),
            token=variable("TOKEN"),
        )

    def lookup(self, *keys: str) -> Any:
        """A value of the event's payload, or None."""
        value: Any = self.payload
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        return value

    @property
    def pull_request(self) -> int | None:
        number = self.lookup("pull_request", "number")
        return int(number) if number else None

    @property
    def judges_a_change(self) -> bool:
        return self.event == "merge_group" or self.event.startswith("pull_request")

    @property
    def scheduled(self) -> bool:
        return self.event == "schedule"

    @property
    def on_default_branch(self) -> bool:
        default = f"refs/heads/{self.lookup('repository', 'default_branch')}"
        return self.scheduled or (self.ref == default and not self.judges_a_change)

    @property
    def private(self) -> bool:
        """False also when the event does not say."""
        return self.lookup("repository", "private") is True

    @property
    def run_url(self) -> str | None:
        return f"{self.server_url}/{self.repository}/actions/runs/{self.run_id}" if self.run_id else None

    @property
    def git_credentials(self) -> dict[str, str]:
        """Variables that give one git command the token, for this server alone."""
        if not self.token:
            return {}
        key = f"http.{self.server_url}/.extraheader"
        basic = b64encode(f"x-access-token:{self.token}".encode()).decode()
        # The empty value drops a header that checkout left: GitHub refuses a request with two.
        return {
            "GIT_CONFIG_COUNT": "2",
            "GIT_CONFIG_KEY_0": key,
            "GIT_CONFIG_VALUE_0": "",
            "GIT_CONFIG_KEY_1": key,
            "GIT_CONFIG_VALUE_1": f"Authorization: Basic {basic}",
        }
