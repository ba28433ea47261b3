"""Runs one workflow under act, against fakes. Start it only through `unshare -n`, as `test_act.py` does.

Arguments: the project, a JSON file that holds the comments before and after, then act's own.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.support.fake_github import REPOSITORY, TOKEN, FakeGitHub
from tests.support.fake_judge import FakeJudge


def main(project, state, *arguments):
    # act opens a socket to a public address whenever it starts.
    ours, parents = (Path(f"/proc/{process}/ns/net").readlink() for process in ("self", os.getppid()))
    assert ours != parents, "not in a network namespace of its own"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    with FakeGitHub() as github, FakeJudge() as judge:
        github.comments = json.loads(Path(state).read_text())
        config = Path(project, "ragcheck.yaml")
        config.write_text(config.read_text().replace("JUDGE_URL", judge.settings()["base_url"]))
        options = [
            *(
                "--platform",
                "ubuntu-latest=-self-hosted",
                "--no-cache-server",
                "--container-daemon-socket",
                "-",
            ),
            *("--secret", f"GITHUB_TOKEN={TOKEN}", "--env", f"GITHUB_API_URL={github.url}"),
            *("--env", f"GITHUB_REPOSITORY={REPOSITORY}", "--env", f"GITHUB_SERVER_URL={github.origin}"),
            *("--env", f"GITHUB_GRAPHQL_URL={github.origin}/api/graphql"),
        ]
        code = subprocess.run(["act", *arguments, *options], cwd=project, stdin=subprocess.DEVNULL).returncode
    Path(state).write_text(json.dumps(github.comments))
    return code


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
