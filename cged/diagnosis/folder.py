"""The model folder, where training and diagnosis meet."""

from __future__ import annotations

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, TypeAdapter, ValidationError, model_validator

from cged.atomic import write_text
from cged.errors import CgedError, InputError
from cged.text.features import Vocabulary
from cged.text.sentences import TextSettings

FORMAT_VERSION = 3
CONFIG, NETWORK, VOCABULARIES = "config.json", "model.onnx", "vocabularies.json"
ANSWER_TABLE, READINGS = "answers.npz", "readings.json"
TRIGRAMS, REPLACEMENTS = "trigrams.npz", "replacements.json"
"""They rank the answers. A model of format version 1 has neither."""
WORDS, WEIGHER = "words.npz", "weigher.npz"
"""Only in a model that weighs its fixes."""
PACKED_WEIGHTS = "weights*.bin.gz"
"""The external data of `model.onnx`, where it has any."""
TUNING = (READINGS, TRIGRAMS, REPLACEMENTS, WORDS, WEIGHER)
CONTENTS = (NETWORK, PACKED_WEIGHTS, VOCABULARIES, ANSWER_TABLE, *TUNING)
"""With the config, patterns for every file that diagnosis may read."""

BUNDLED = Path(__file__).parent.parent / "models"
BUNDLED_NAMES = ("accurate", "fast")


class Decoder(BaseModel, frozen=True):
    kind: Literal["crf", "softmax"]
    choice: Literal["probability", "best-path"]
    start: list[float]
    transitions: list[list[float]]
    end: list[float]
    spans_vote: bool = False
    """Whether the likeliest span has as much say as the sentence head on a sentence being wrong."""


class OperatingPoint(BaseModel, frozen=True):
    calibration: dict[str, list[float]] = {}
    """For each type, the logistic weights of `Candidate.evidence`. Absent, no calibration."""
    thresholds: dict[str, float] = {}
    """For each type, the confidence that a mark needs."""
    sentence_threshold: float = 0.0
    """A sentence gets those marks only if it is at least this likely to hold a mistake."""
    helpful_threshold: float | None = None
    """A fix that is this likely to help is shown whatever its confidence."""
    miswriting_threshold: float | None = None
    """So is a wrong character's fix with this chance, if its sentence passes."""
    sure_threshold: float | None = None
    """The chance of helping that makes a mark sure. A model that has one has a weigher."""
    correcting_threshold: float | None = None
    """The chance of helping that gives the best F0.5 of edits."""

    def passes(self, kind: str, confidence: float, sentence_probability: float) -> bool:
        # A type that the development set never showed gets the strictest threshold.
        least = self.thresholds.get(kind, max(self.thresholds.values(), default=0.5))
        return confidence >= least and sentence_probability >= self.sentence_threshold


class AnswerBonuses(BaseModel, frozen=True, populate_by_name=True):
    """The weight of each kind of evidence for an answer."""

    network: float = 1.0
    same_sound: float = 0.0
    same_sound_word: float = 0.0
    """Added for two characters or more, where sounding the same is seldom chance."""
    shared_character: float = 0.0
    same_length: float = 0.0
    length: float = 0.0
    past_replacements: float = Field(default=0.0, alias="past_mends")
    """For the log of how often it replaced the same word in the training data."""
    fluency: float = 0.0
    """For its log probability between its neighbours, by character trigrams."""


class ModelConfig(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    text: TextSettings
    labels: list[str]
    decoder: Decoder
    operating_point: OperatingPoint = OperatingPoint()
    answer_bonuses: AnswerBonuses = AnswerBonuses()
    batched: bool = True
    """False where sentences must run one at a time to stay independent of each other."""
    rules: bool = False
    """Whether the catalogue's exact rules mark mistakes beside the network."""
    made_by: dict[str, Any] = {}
    """The preset, data, seed and scores."""

    def as_stored(self, **options: Any) -> str:
        return self.model_dump_json(by_alias=True, **options)

    @model_validator(mode="after")
    def _decoder_fits_labels(self) -> Self:
        decoder = self.decoder
        rows = [decoder.start, decoder.end, *decoder.transitions]
        if {len(decoder.transitions), *map(len, rows)} != {len(self.labels)}:
            raise ValueError("the decoder needs one score for each label")
        return self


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


def write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, separators=(",", ":")) + "\n")


def read_arrays(path: Path, *names: str) -> list[NDArray[Any]]:
    return list(read_named_arrays(path, *names).values())


def read_named_arrays(path: Path, *names: str) -> dict[str, NDArray[Any]]:
    """With no names, all of them."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return {name: arrays[name] for name in names or arrays}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(path, "is missing or damaged") from error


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
    path = folder / VOCABULARIES
    try:
        lists = TypeAdapter(dict[str, list[str]]).validate_python(read_json(path))
    except ValidationError as error:
        raise InputError(path, "is not part of a cged model") from error
    if "tokens" not in lists:
        raise InputError(path, "has no tokens, so it is not part of a cged model")
    return {name: Vocabulary(entries) for name, entries in lists.items()}


@contextmanager
def drafting(folder: Path) -> Iterator[Path]:
    """Yield an empty folder, whose files replace the model in `folder` once the block succeeds."""
    draft = folder / ".draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    try:
        yield draft
        # The config goes last, so that a mixture of two models is never taken for one.
        (folder / CONFIG).unlink(missing_ok=True)
        for file in sorted(draft.iterdir(), key=lambda file: file.name == CONFIG):
            file.replace(folder / file.name)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def describe(error: ValidationError) -> str:
    return "; ".join(
        f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
        for fault in error.errors()
    ).replace("Value error, ", "")
