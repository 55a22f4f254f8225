"""Turning tokens into the arrays that a network takes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tokenizers import Tokenizer

Ids = NDArray[np.int64]
Forms = Sequence[str]

PADDING, UNKNOWN, START, END = range(4)
RESERVED = ("<pad>", "<unk>", "<s>", "</s>")

_ZEROS = str.maketrans("123456789", "0" * 9)
_MOST_LETTERS = 24
_MOST_PIECES = 3
"""For each word, so that 128 words always fit an encoder's 512 positions."""


class Vocabulary:
    """Entries in the order of their ids. The reserved ones come first."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.entries = list(dict.fromkeys([*RESERVED, *entries]))
        self._ids = {entry: index for index, entry in enumerate(self.entries)}

    def __len__(self) -> int:
        return len(self.entries)

    def __contains__(self, entry: str) -> bool:
        return entry in self._ids

    def ids(self, entries: Iterable[str]) -> list[int]:
        return [self._ids.get(entry, UNKNOWN) for entry in entries]


Vocabularies = Mapping[str, Vocabulary]


def plain(forms: Forms) -> list[str]:
    """Lower-cased, with every digit a 0. Chinese has neither."""
    return [form if form >= "\u2000" else form.lower().translate(_ZEROS) for form in forms]


def _bigrams(forms: Forms) -> list[str]:
    return [first + second for first, second in pairwise([*forms, RESERVED[END]])]


ENTRIES: dict[str, Callable[[Forms], Iterable[str]]] = {
    "tokens": plain,
    "bigrams": _bigrams,
    "letters": "".join,
}
"""For each vocabulary that is counted from the data, what a sentence looks up in it."""


def padded(rows: Sequence[Sequence[int]], filler: int = PADDING) -> Ids:
    array = np.full((len(rows), max(map(len, rows))), filler, dtype=np.int64)
    for target, row in zip(array, rows, strict=True):
        target[: len(row)] = row
    return array


def encode(batch: Sequence[Forms], vocabularies: Vocabularies) -> dict[str, Ids]:
    """The inputs that the vocabularies call for. Sentences get <s> and </s>."""
    arrays = {"lengths": np.array([len(forms) + 2 for forms in batch], dtype=np.int64)}
    for name in ("tokens", "bigrams"):
        if name in vocabularies:
            rows = [[START, *vocabularies[name].ids(ENTRIES[name](forms)), END] for forms in batch]
            arrays[name] = padded(rows)
    if "letters" in vocabularies:
        arrays |= _spellings(batch, vocabularies["letters"])
    if "pieces" in vocabularies:
        arrays |= _word_pieces(batch, vocabularies["pieces"])
    return arrays


def _spellings(batch: Sequence[Forms], letters: Vocabulary) -> dict[str, Ids]:
    """Each distinct word is spelt once; `spelling_of` says which row a token has."""
    words = Vocabulary(form for forms in batch for form in forms)
    spelt = [[reserved] for reserved in range(len(RESERVED))]
    spelt += [letters.ids(word[:_MOST_LETTERS]) for word in words.entries[len(RESERVED) :]]
    return {
        "spellings": padded(spelt),
        "spelling_lengths": np.array([len(word) for word in spelt], dtype=np.int64),
        "spelling_of": padded([[START, *words.ids(forms), END] for forms in batch]),
    }


def _word_pieces(batch: Sequence[Forms], pieces: Vocabulary) -> dict[str, Ids]:
    cased = "A" in pieces
    rows, firsts = [], []
    for forms in batch:
        cut = ((form if cased else form.lower())[:_MOST_LETTERS] for form in forms)
        split = (_splitter(pieces).encode(word).ids[:_MOST_PIECES] or [UNKNOWN] for word in cut)
        words = [[START], *split, [END]]
        rows.append([piece for word in words for piece in word])
        firsts.append(list(accumulate(map(len, words[:-1]), initial=0)))
    return {"pieces": padded(rows), "first_pieces": padded(firsts)}


@lru_cache(maxsize=4)
def _splitter(pieces: Vocabulary) -> Tokenizer:
    from tokenizers import Tokenizer, models, pre_tokenizers

    ids = {piece: index for index, piece in enumerate(pieces.entries)}
    splitter = Tokenizer(models.WordPiece(ids, unk_token=RESERVED[UNKNOWN]))
    splitter.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return splitter
