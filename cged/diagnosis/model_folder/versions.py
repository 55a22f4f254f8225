"""Reading a folder of any format version as one of today's. No other module knows the others."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import TypeAdapter, ValidationError

from cged.diagnosis.model_folder import files
from cged.diagnosis.model_folder.config import FORMAT_VERSION, ModelConfig, describe
from cged.diagnosis.model_folder.files import CONFIG, read_json
from cged.errors import InputError
from cged.text.features import RESERVED, TOKENIZER, UNKNOWN, Vocabulary

_RERANKER_V3 = "weigher.npz"
RERANKERS = (files.RERANKER, _RERANKER_V3)
_NETWORK = (files.NETWORK, files.PACKED_WEIGHTS, files.VOCABULARIES, files.ANSWER_TABLE)
CONTENTS = (*_NETWORK, *files.LEXICON, *RERANKERS)
"""With the config, patterns for every file that diagnosis may read."""
_RENAMED_IN_V4 = {
    "helpful_threshold": "shown_threshold",
    "miswriting_threshold": "character_threshold",
    "past_mends": "past_replacements",
    "rival span": "span overlapping",
}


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
        return ModelConfig.model_validate(_as_today(content, version))
    except ValidationError as error:
        raise InputError(path, describe(error)) from error


def _as_today(content: dict[str, Any], version: int) -> dict[str, Any]:
    if version < 2:
        content["counted"] = False
    for name in ("operating_point", "answer_bonuses") if version < 4 else ():
        if isinstance(section := content.get(name), dict):
            content[name] = {_RENAMED_IN_V4.get(key, key): value for key, value in section.items()}
    return content


def read_vocabularies(folder: Path) -> dict[str, Vocabulary]:
    path = folder / files.VOCABULARIES
    try:
        lists = TypeAdapter(dict[str, list[str]]).validate_python(read_json(path))
    except ValidationError as error:
        raise InputError(path, "is not part of a cged model") from error
    if "tokens" not in lists:
        raise InputError(path, "has no tokens, so it is not part of a cged model")
    return vocabularies_of(lists)


def vocabularies_of(lists: Mapping[str, list[str]]) -> dict[str, Vocabulary]:
    """Before version 5, pieces were cut by BERT's rule, and no tokenizer was stored."""
    found = {name: Vocabulary(entries) for name, entries in lists.items()}
    if "pieces" in found and TOKENIZER not in found:
        from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

        ids = {piece: index for index, piece in enumerate(found["pieces"].entries)}
        tokenizer = Tokenizer(models.WordPiece(ids, unk_token=RESERVED[UNKNOWN]))
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        if "A" not in ids:
            tokenizer.normalizer = normalizers.Lowercase()
        found[TOKENIZER] = Vocabulary([tokenizer.to_str()])
    return found


def read_reranker(folder: Path, config: ModelConfig) -> dict[str, NDArray[Any]]:
    """Its arrays, named `pass.array`. Version 3 has a first pass only."""
    if config.format_version > 3:
        return files.read_named_arrays(folder / files.RERANKER)
    arrays = files.read_named_arrays(folder / _RERANKER_V3)
    arrays["names"] = np.array([_RENAMED_IN_V4.get(name, name) for name in arrays.get("names", ())])
    arrays["direct"] = np.zeros((0, 2), np.float32)
    return {f"first.{name}": array for name, array in arrays.items()}


def digest(folder: Path, config: ModelConfig) -> str:
    """A short hash of all that decides the model's results."""
    found = hashlib.sha256(config.as_stored(exclude={"made_by"}, exclude_unset=True).encode())
    for pattern in CONTENTS:
        for path in sorted(folder.glob(pattern)):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: found)
    return found.hexdigest()[:8]
