"""The model folder, where training and diagnosis meet."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from cged.errors import CgedError, InputError
from cged.text.features import Vocabulary
from cged.text.sentences import TextSettings

FORMAT_VERSION = 1
CONFIG, NETWORK, VOCABULARIES = "config.json", "model.onnx", "vocabularies.json"
ANSWER_TABLE, READINGS = "answers.npz", "readings.json"

BUNDLED = Path(__file__).parent.parent / "models"
BUNDLED_NAMES = ("accurate", "fast")


class Decoder(BaseModel, frozen=True):
    kind: Literal["crf", "softmax"]
    choice: Literal["probability", "best-path"]
    start: list[float]
    transitions: list[list[float]]
    end: list[float]


class OperatingPoint(BaseModel, frozen=True):
    calibration: dict[str, list[float]] = {}
    """For each type, the logistic weights of `Candidate.evidence`. Absent, no calibration."""
    thresholds: dict[str, float] = {}
    """For each type, the confidence that a flag needs."""
    sentence_threshold: float = 0.0
    """A sentence gets flags only if it is at least this likely to hold a mistake."""


class AnswerBonuses(BaseModel, frozen=True):
    same_sound: float = 0.0
    shared_character: float = 0.0


class ModelConfig(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    text: TextSettings
    labels: list[str]
    decoder: Decoder
    operating_point: OperatingPoint = OperatingPoint()
    answer_bonuses: AnswerBonuses = AnswerBonuses()
    batched: bool = True
    """False where sentences must run one at a time to stay independent of each other."""
    made_by: dict[str, Any] = {}
    """The preset, data, seed and scores."""


def locate(model: str | Path | None) -> Path:
    if model is None or (isinstance(model, str) and model in BUNDLED_NAMES):
        return BUNDLED / (model or BUNDLED_NAMES[0])
    if not (Path(model) / CONFIG).is_file():
        names = ", ".join(BUNDLED_NAMES)
        raise CgedError(f"{model} is neither a model ({names}) nor a folder with a {CONFIG}")
    return Path(model)


def read_json(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except ValueError as error:
        raise InputError(path, "is not valid JSON", getattr(error, "lineno", None)) from error
    if not isinstance(content, dict):
        raise InputError(path, "is not part of a cged model")
    return content


def read_config(folder: Path) -> ModelConfig:
    path = folder / CONFIG
    content = read_json(path)
    version = content.get("format_version")
    if not isinstance(version, int):
        raise InputError(path, "has no format_version, so it is not a cged model")
    if version > FORMAT_VERSION:
        raise InputError(
            path,
            f"has format version {version}, and this cged reads {FORMAT_VERSION}: upgrade cged",
        )
    try:
        return ModelConfig.model_validate(content)
    except ValidationError as error:
        raise InputError(path, describe(error)) from error


def read_vocabularies(folder: Path) -> dict[str, Vocabulary]:
    return {name: Vocabulary(entries) for name, entries in read_json(folder / VOCABULARIES).items()}


def describe(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        for fault in error.errors()
    )
