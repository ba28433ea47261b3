"""A model tends to favour what its own family wrote."""

import re

_FAMILIES = {
    "openai": r"(chat)?gpt(?![a-z]|-(j|neo))|o[1-9](?![a-z0-9])|codex",
    "anthropic": r"claude|opus|sonnet|haiku",
    "google": r"gemini|(code)?gemma",
    "meta": r"(code|tiny)?llama",
    "mistral": r"(mis|mix|minis|codes|magis|pix|devs)tral",
    "qwen": r"qwen|qwq",
    "deepseek": r"deepseek",
    "xai": r"grok",
    "cohere": r"command-[ra]",
    "microsoft": r"phi-?\d",
}


def same_family(judge_model: str, pipeline_model: str) -> bool:
    return bool(_families(judge_model) & _families(pipeline_model))


def _families(model: str) -> set[str]:
    """A distilled model has two. An unknown one is known by the first word of its name."""
    name = model.lower().rpartition("/")[2]
    known = {family for family, pattern in _FAMILIES.items() if re.search(rf"(?<![a-z0-9])({pattern})", name)}
    return known or {name, *re.findall(r"[a-z]{3,}", name)[:1]}
