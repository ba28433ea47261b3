"""The workflows that `init` writes."""

import json
import re
from importlib import metadata, resources
from urllib.parse import quote

from ragcheck.config.names import DEFAULT_CONFIG

UNKNOWN_ACTION = f"OWNER/ragcheck@{'0' * 40}"

# Only the check is safe to switch on unasked. GitHub ignores the rest until `.example` is removed.
_TEMPLATES = {
    ".github/workflows/ragcheck.yml": "check.yml",
    ".github/workflows/ragcheck-deploy.yml.example": "deploy.yml",
    ".github/workflows/ragcheck-nightly.yml.example": "nightly.yml",
    ".github/workflows/ragcheck-baseline.yml.example": "baseline.yml",
    ".github/workflows/ragcheck-matrix.yml.example": "matrix.yml",
    ".github/CODEOWNERS.example": "CODEOWNERS",
}


def workflow_files(config_path_in_repo: str, action: str | None = None) -> dict[str, str]:
    """Each file's path from the repository's root, and its text."""
    config = config_path_in_repo
    scalar = config if re.fullmatch(r"[\w./-]+", config) else json.dumps(config, ensure_ascii=False)
    replacements = {
        UNKNOWN_ACTION: action or installed_action(),
        f"config: {DEFAULT_CONFIG}": f"config: {scalar}",
        f"pattern: {DEFAULT_CONFIG}": f"pattern: {config_slug(config)}",
        f"\n/{DEFAULT_CONFIG}": "\n/" + config.replace(" ", r"\ "),
    }
    files = {}
    for path, template in _TEMPLATES.items():
        files[path] = (resources.files("ragcheck.github") / "templates" / template).read_text("utf-8")
        for old, new in replacements.items():
            files[path] = files[path].replace(old, new)
    return files


def installed_action() -> str:
    """The `uses:` of the very commit that is running, if it was installed from GitHub."""
    source = json.loads(metadata.distribution("ragcheck").read_text("direct_url.json") or "{}")
    repository = re.search(r"github\.com[/:]([\w.-]+/[\w.-]+?)(\.git)?/?$", source.get("url", ""))
    commit = source.get("vcs_info", {}).get("commit_id")
    return f"{repository[1]}@{commit}" if repository and commit else UNKNOWN_ACTION


def config_slug(config: str) -> str:
    """A config's path as one word that artifacts, caches and files accept. No two paths share one."""
    return quote(config).replace("/", "+")
