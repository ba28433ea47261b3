"""The `judge` section."""

from typing import Self

from pydantic import Field, model_validator

from ragcheck.records.base import Record
from ragcheck.records.judge import Engine


class JudgeConfig(Record):
    engine: Engine | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    embedding_model: str = "text-embedding-3-small"
    """Or `local`, for providers without embeddings."""
    concurrency: int = Field(64, ge=1)
    """Most requests in flight."""
    timeout: float = Field(60, gt=0)
    """Seconds a request."""
    max_requests: int | None = Field(None, ge=0)
    models_dir: str | None = None
    """A folder that holds the local engine's checkpoints."""

    @property
    def chosen_engine(self) -> Engine:
        return self.engine or ("ragas" if self.model else "local")

    @model_validator(mode="after")
    def _model_fits_engine(self) -> Self:
        if self.chosen_engine != "local" and not self.model:
            raise ValueError(f"the `{self.engine}` engine needs `model`")
        return self
