"""Chooses the engine that a config asks for."""

from pathlib import Path

from ragcheck.config.judge import JudgeConfig
from ragcheck.judges import rubric
from ragcheck.judges.audit.engine import AuditEngine
from ragcheck.judges.llm_judge import Engine, LlmJudge
from ragcheck.judges.ragas.engine import RagasEngine
from ragcheck.llm.client import Client
from ragcheck.records.base import digest
from ragcheck.records.judge import Judge, JudgeIdentity

_LLM_ENGINES: dict[str, type[Engine]] = {"ragas": RagasEngine, "audit": AuditEngine}


def identify_judge(config: JudgeConfig) -> JudgeIdentity:
    """Needs no key. The address is left out: a model is the same judge wherever it is served."""
    engine = config.chosen_engine
    if engine == "local":
        from ragcheck.judges.local.identity import IDENTITY

        return IDENTITY
    recipe = _LLM_ENGINES[engine].recipe(config)
    fingerprint = digest(engine, config.model, config.sampling, recipe, rubric.INSTRUCTIONS)
    return JudgeIdentity(engine=engine, model=config.model, fingerprint=fingerprint)


def build_judge(config: JudgeConfig, folder: Path) -> Judge:
    """`folder` is the config's folder. A missing key raises at once."""
    if config.chosen_engine == "local":
        from ragcheck.judges.local.judge import LocalJudge

        return LocalJudge(config.models_path(folder))
    client = Client(config, folder)
    engine = _LLM_ENGINES[config.chosen_engine](client, config, folder)
    return LlmJudge(identify_judge(config), client, engine, config.concurrency)
