"""The files of a model folder."""

from __future__ import annotations

import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cged.atomic import write_text
from cged.errors import CgedError, InputError

CONFIG, NETWORK, VOCABULARIES = "config.json", "model.onnx", "vocabularies.json"
ANSWER_TABLE, READINGS = "answers.npz", "readings.json"
TRIGRAMS, REPLACEMENTS = "trigrams.npz", "replacements.json"
WORDS, RERANKER = "words.npz", "reranker.npz"
HABITS = "habits.json"
"""Only a fine-tuned model has any."""
PACKED_WEIGHTS = "weights*.bin.gz"
"""The external data of `model.onnx`, where it has any."""
LEXICON = (READINGS, TRIGRAMS, REPLACEMENTS, WORDS, HABITS)

BUNDLED = Path(__file__).parents[2] / "models"
BUNDLED_NAMES = ("accurate", "fast")
_SMALL_NETWORK = 16_000_000
"""Bytes. Such a one leaves most of the time to Python, and its copies take little memory."""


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


def write_arrays(path: Path, arrays: Mapping[str, Any]) -> None:
    np.savez_compressed(path, **arrays)


def read_arrays(path: Path, *names: str) -> list[NDArray[Any]]:
    return list(read_named_arrays(path, *names).values())


def read_named_arrays(path: Path, *names: str) -> dict[str, NDArray[Any]]:
    """With no names, all of them."""
    try:
        with np.load(path, allow_pickle=False) as arrays:
            return {name: arrays[name] for name in names or arrays}
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(path, "is missing or damaged") from error


def has_small_network(folder: Path) -> bool:
    paths = [folder / NETWORK, *folder.glob(PACKED_WEIGHTS)]
    return sum(path.stat().st_size for path in paths) < _SMALL_NETWORK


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
