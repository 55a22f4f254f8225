"""Word vectors in word2vec's text or binary format, gzipped or not."""

from __future__ import annotations

import gzip
import zlib
from collections.abc import Container, Iterator
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from cged.errors import InputError
from cged.text.features import plain

Vectors = dict[str, NDArray[np.float32]]
_LONGEST_WORD, _MOST_NUMBERS = 1000, 100_000


def read_vectors(path: Path, wanted: Container[str]) -> Vectors:
    """The vectors of the wanted words. A word's own spelling wins over one in capitals."""
    try:
        vectors = _read(path, wanted)
    except (gzip.BadGzipFile, zlib.error, EOFError) as error:
        raise InputError(path, "is not a whole gzip file") from error
    except OSError as error:
        raise InputError(path, f"cannot be read: {error.strerror}") from error
    if not vectors:
        raise InputError(path, "has no vector for any word of the training data")
    return vectors


def _read(path: Path, wanted: Container[str]) -> Vectors:
    vectors: Vectors = {}
    suffixes = [suffix.lower() for suffix in path.suffixes]
    binary, line = ".bin" in suffixes, 1
    with gzip.open(path) if ".gz" in suffixes else path.open("rb") as file:
        try:
            count, size = map(int, file.readline(100).removeprefix(b"\xef\xbb\xbf").split())
            if not 0 < size <= _MOST_NUMBERS:
                raise ValueError
            rows = _binary_rows(file, count, size) if binary else _text_rows(file)
            for line, (spelling, numbers) in enumerate(rows, 2):  # noqa: B007
                count -= bool(spelling or binary)
                word = spelling.decode(errors="replace")
                (key,) = plain([word])
                if key in wanted and (key == word or key not in vectors):
                    vector = np.frombuffer(numbers, "<f4") if binary else numbers.split()
                    vectors[key] = np.asarray_chkfinite(vector, np.float32).reshape(size).copy()
        except ValueError as error:
            cause = "expected word2vec's format: 'COUNT SIZE', then a word and its vector a line"
            raise InputError(path, f"{cause} (a binary file must be named .bin)", line) from error
    if count > 0:
        raise InputError(path, f"is cut short: {count} of the words that it counts are missing")
    return vectors


def _text_rows(file: IO[bytes] | gzip.GzipFile) -> Iterator[tuple[bytes, bytes]]:
    for line in file:
        word, _, numbers = line.strip().replace(b"\t", b" ").partition(b" ")
        yield word, numbers


def _binary_rows(
    file: IO[bytes] | gzip.GzipFile, count: int, size: int
) -> Iterator[tuple[bytes, bytes]]:
    for _ in range(count):
        word = b""
        while (byte := file.read(1)) != b" ":
            if not byte or len(word) > _LONGEST_WORD:
                raise ValueError
            word += byte
        yield word.lstrip(b"\n"), file.read(4 * size)
