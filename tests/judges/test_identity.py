import pytest

from ragcheck.config.judge import JudgeConfig
from ragcheck.judges.build import identify_judge
from ragcheck.judges.family import same_family


def fingerprint(**settings):
    return identify_judge(JudgeConfig(**{"model": "gpt-4o"} | settings)).fingerprint


def test_the_fingerprint_follows_what_changes_scores_and_nothing_else():
    changes = [{}, {"model": "b"}, {"engine": "audit"}, {"embedding_model": "local"}, {"temperature": 1}]
    assert len({fingerprint(**change) for change in [*changes, {"parameters": {"top_p": 0.5}}]}) == 6
    assert fingerprint() == fingerprint(
        base_url="http://127.0.0.1/v1", concurrency=1, max_tokens=9, temperature=0
    )
    assert fingerprint(engine="audit") == fingerprint(engine="audit", embedding_model="local")


@pytest.mark.parametrize(
    ("judge", "pipeline", "same"),
    [
        ("gpt-4o", "openai/GPT-5-mini", True),
        ("o3-mini", "gpt-4.1", True),
        ("claude-opus-4-1", "us.anthropic.claude-haiku-4-5-v1:0", True),
        ("gemini-2.5-pro", "gemma3:4b", True),
        ("llama3.1:70b", "deepseek-ai/DeepSeek-R1-Distill-Llama-8B", True),
        ("mixtral-8x7b", "mistral-large", True),
        ("falcon-40b", "tiiuae/falcon-7b", True),
        ("gpt-4o", "claude-sonnet-4-5", False),
        ("gpt-4o", "openai/qwen3-8b", False),
        ("dolphin-2", "phi-4", False),
        ("qwen3-8b-gptq", "gpt-4o", False),
    ],
)
def test_same_family(judge, pipeline, same):
    assert same_family(judge, pipeline) == same
