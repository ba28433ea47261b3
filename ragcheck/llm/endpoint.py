"""Where requests go, and with which key."""

import os
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from ragcheck.config.judge import JudgeConfig
from ragcheck.errors import RagcheckError
from ragcheck.secrets import remember

OPENAI_HOST = "api.openai.com"
DEFAULT_KEY_ENV = "OPENAI_API_KEY"


@dataclass(frozen=True)
class Endpoint:
    model: str
    url: str = field(repr=False)
    key_env: str
    key: str = field(repr=False)
    """Empty for a server that needs none."""
    settings: str
    """What the names of its settings start with, for messages."""

    @property
    def address(self) -> str:
        """The URL without its password or query, fit to print."""
        parts = urlsplit(self.url)
        return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def chat_endpoint(config: JudgeConfig) -> Endpoint:
    return _endpoint(config.model or "", _chat_url(config), config.api_key_env, "judge.")


def embedding_endpoint(config: JudgeConfig) -> Endpoint:
    # The chat provider's key is never sent to another provider.
    inherited_key_env = None if config.embedding_base_url else config.api_key_env
    return _endpoint(
        config.embedding_model,
        config.embedding_base_url or _chat_url(config),
        config.embedding_api_key_env or inherited_key_env,
        "judge.embedding_",
    )


def _chat_url(config: JudgeConfig) -> str:
    return config.base_url or os.environ.get("OPENAI_BASE_URL") or f"https://{OPENAI_HOST}/v1"


def _endpoint(model: str, url: str, named_key_env: str | None, settings: str) -> Endpoint:
    try:
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError(url)
    except ValueError as error:
        raise RagcheckError(
            f"`{settings}base_url` (or OPENAI_BASE_URL) must be an address such as http://localhost:8000/v1."
        ) from error
    key_env = named_key_env or DEFAULT_KEY_ENV
    key = os.environ.get(key_env, "").strip()
    if not key and (named_key_env or parts.hostname == OPENAI_HOST):
        raise RagcheckError(
            f"The judge `{model}` needs a key, and {key_env} is not set or is empty. Set it, or remove "
            "`judge.model` to use the local judge. (GitHub gives no secrets to pull requests from forks.)"
        )
    if not (key.isascii() and key.isprintable()):
        raise RagcheckError(f"{key_env} holds a line break or another character that no key has.")
    remember(key)
    remember(unquote(parts.password or ""))
    path = parts.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/embeddings")
    return Endpoint(model, parts._replace(path=path).geturl(), key_env, key, settings)
