"""The `judge` section."""

from pathlib import Path
from typing import Self

from pydantic import Field, JsonValue, model_validator

from ragcheck.records.base import Record
from ragcheck.records.judge import Engine


class JudgeConfig(Record):
    engine: Engine | None = None
    model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    embedding_model: str = "text-embedding-3-small"
    """Or `local`, for providers without embeddings."""
    embedding_base_url: str | None = None
    embedding_api_key_env: str | None = None
    temperature: float | None = Field(0.0, ge=0)
    """Null sends none."""
    parameters: dict[str, JsonValue] = {}
    """More fields for every chat request, such as `reasoning_effort`."""
    max_tokens: int = Field(2048, ge=1)
    """Room for a reply. One that is cut off is asked for again with more."""
    max_prompt_tokens: int = Field(16_000, ge=1000)
    """The `audit` engine splits a longer case over several requests."""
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

    @property
    def sampling(self) -> dict[str, JsonValue]:
        """The request's fields that can change what the model says."""
        temperature: dict[str, JsonValue] = (
            {} if self.temperature is None else {"temperature": self.temperature}
        )
        return temperature | self.parameters

    def models_path(self, config_folder: Path) -> Path | None:
        return config_folder / Path(self.models_dir).expanduser() if self.models_dir else None

    @model_validator(mode="after")
    def _model_fits_engine(self) -> Self:
        if self.chosen_engine != "local" and not self.model:
            raise ValueError(f"the `{self.engine}` engine needs `model`")
        return self
