"""Finding held-out texts in training data, before training and when a model is scored."""

from __future__ import annotations

import hashlib
import re
import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cged.annotation import Document
from cged.atomic import replacing
from cged.errors import InputError
from cged.text.script import han_only

RUN = 20
FINGERPRINTS = "training-texts.bin"

# Different writers produce the same short sentence, so meeting one again shows nothing.
_FEWEST_HAN, _FEWEST_LETTERS = 10, 50
_MAGIC, _VERSION = b"cged-texts", 1
_HEADER = struct.Struct("<10sHI")


class Overlap:
    """The texts and corrections of held-out documents, by their Han characters in one script."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self._pieces = {piece for document in documents for piece in _pieces(document)}

    def recurs(self, document: Document) -> bool:
        """Whether its text or a correction has the same Han characters, or any 20 in a row."""
        return not self._pieces.isdisjoint(_pieces(document))


def _pieces(document: Document) -> Iterator[str]:
    """Every run of 20 Han characters; a shorter text is one piece."""
    for text in (document.text or "", *document.corrections):
        if han := han_only(text):
            for start in range(max(1, len(han) - RUN + 1)):
                yield han[start : start + RUN]


def write_fingerprints(path: Path, texts: Iterable[str], earlier: Iterable[Path] = ()) -> None:
    """Store a 48-bit hash of each text, and those of `earlier` files, in little over four bytes.

    The hashes are sorted, so their top 16 bits rise slowly and are stored in unary (Elias-Fano).
    With 150,000 stored, about one unseen text in two billion is taken for a seen one.
    """
    hashes = np.unique(np.concatenate([_hashes(texts), *map(_read_fingerprints, earlier)]))
    marks = (hashes >> 32) + np.arange(len(hashes))
    bits = np.zeros(marks.max(initial=-1) + 1, dtype=bool)
    bits[marks] = True
    header = _HEADER.pack(_MAGIC, _VERSION, len(hashes))
    with replacing(path) as draft:
        draft.write_bytes(header + hashes.astype("<u4").tobytes() + np.packbits(bits).tobytes())


def count_seen(path: Path, texts: Iterable[str]) -> int:
    """How many of the texts are among those fingerprinted, apart from very short ones."""
    return int(np.isin(_hashes(texts), _read_fingerprints(path)).sum())


def _read_fingerprints(path: Path) -> NDArray[np.int64]:
    try:
        data = path.read_bytes()
        magic, version, count = _HEADER.unpack_from(data)
        if magic != _MAGIC:
            raise InputError(path, "is not a file of text fingerprints")
        if version > _VERSION:
            raise InputError(path, f"has format version {version}; upgrade cged to read it")
        low = np.frombuffer(data, "<u4", count, _HEADER.size)
        bits = np.unpackbits(np.frombuffer(data[_HEADER.size + low.nbytes :], np.uint8))
        high = np.flatnonzero(bits).reshape(count) - np.arange(count)
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    except (struct.error, ValueError) as error:
        raise InputError(path, "is damaged") from error
    return np.asarray((high.astype(np.int64) << 32) | low, np.int64)


def _hashes(texts: Iterable[str]) -> NDArray[np.int64]:
    digests = (hashlib.sha256(key.encode()).digest() for key in map(_key, texts) if key)
    return np.fromiter((int.from_bytes(digest[:6], "big") for digest in digests), np.int64)


def _key(text: str) -> str:
    if han := han_only(text):
        return han if len(han) >= _FEWEST_HAN else ""
    letters = re.sub("[^a-z0-9]", "", text.lower())
    return letters if len(letters) >= _FEWEST_LETTERS else ""
