"""The judges and the labels that `calibrate`'s arguments name."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ragcheck.config.judge import JudgeConfig
from ragcheck.config.load import load_config
from ragcheck.config.project import Config
from ragcheck.errors import RagcheckError
from ragcheck.files.read import YAML_SUFFIXES
from ragcheck.review.faithfulness import FaithfulnessJudge
from ragcheck.review.labels import LabelledAnswer, read_labels, settled_path
from ragcheck.review.planted import planted_answers

_PRICE = re.compile(r"(.+)=(\d*\.?\d+)/(\d*\.?\d+)")


class Price(NamedTuple):
    """Of a million tokens."""

    input: float
    output: float


class Contender(NamedTuple):
    name: str
    judge: FaithfulnessJudge
    price: Price | None


def choose_labels(
    files: Sequence[Path], builtin: bool, config_path: Path, config: Config | None
) -> tuple[str, list[LabelledAnswer]]:
    """Where the labels come from, and the labels: the files, else the settled ones, else the built-in set."""
    if not files and not builtin and config and (settled := settled_path(config_path, config)).exists():
        files = [settled]
    sources = {str(path): read_labels(path) for path in files}
    for name, answers in sources.items():
        if all(answer.faithful is None for answer in answers):
            raise RagcheckError(f"{name} holds no answer whose `faithful` is true or false.")
    if builtin or not files:
        sources["the built-in model-written set"] = planted_answers()
    return " and ".join(sources), [answer for answers in sources.values() for answer in answers]


def choose_judges(
    names: Sequence[str], prices: Sequence[str], config_path: Path, config: Config | None
) -> list[Contender]:
    """All are built before any is asked, so that a missing key costs nothing."""
    own = config.judge if config else JudgeConfig()
    price_of = dict(map(_read_price, prices))
    contenders = []
    for name in dict.fromkeys(names) or [_name(own)]:
        if name.endswith(YAML_SUFFIXES):
            settings, folder = load_config(Path(name)).judge, Path(name).parent
        else:
            settings, folder = _named_judge(name, own), config_path.parent
        price = Price(0, 0) if settings.chosen_engine == "local" else price_of.get(settings.model or "")
        contenders.append(Contender(name, FaithfulnessJudge(settings, config, folder), price))
    if unused := price_of.keys() - {contender.judge.identity.model for contender in contenders}:
        raise RagcheckError(f"--price names `{min(unused)}`, which is no judge's model.")
    return contenders


def _name(judge: JudgeConfig) -> str:
    return "local" if judge.chosen_engine == "local" else f"{judge.chosen_engine}:{judge.model}"


def _named_judge(name: str, own: JudgeConfig) -> JudgeConfig:
    """The address, key and limits are those of the config's own judge."""
    engine, _, model = name.partition(":")
    if name == "local":
        return own.model_copy(update={"engine": "local", "model": None})
    if engine in ("ragas", "audit") and (model or own.model):
        return own.model_copy(update={"engine": engine, "model": model or own.model})
    raise RagcheckError(
        f"--judge {name}: give `local`, `ragas:MODEL`, `audit:MODEL`, or a config's file name."
    )


def _read_price(text: str) -> tuple[str, Price]:
    if match := _PRICE.fullmatch(text):
        return match[1], Price(float(match[2]), float(match[3]))
    raise RagcheckError(f"--price {text}: give MODEL=IN/OUT for a million tokens, as in my-model=2.5/10.")
