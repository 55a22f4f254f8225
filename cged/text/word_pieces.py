"""English words in the pieces that a pretrained encoder's own tokenizer cuts."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cged.text.caches import essay_cache

if TYPE_CHECKING:
    from tokenizers import Tokenizer

_MOST_LETTERS = 24
_MOST_PIECES = 3
"""For each word, so that 128 words always fit an encoder's 512 positions."""
_UNSPACED = re.compile(r"[.,;:!?)%]|n't$|'(?:s|m|d|re|ve|ll)$", re.IGNORECASE)
"""RoBERTa's pieces hold the space before them, and it has seen none before these."""


def word_pieces(words: Sequence[str], definition: str) -> list[list[str]]:
    """`definition` is the tokenizer's JSON. A word that it drops has no pieces."""
    spaced = [
        " " * (at > 0 and not _UNSPACED.match(word)) + word[:_MOST_LETTERS]
        for at, word in enumerate(words)
    ]
    encoded = _tokenizer(definition).encode(spaced, is_pretokenized=True, add_special_tokens=False)
    pieces: list[list[str]] = [[] for _ in words]
    for at, piece in zip(encoded.word_ids, encoded.tokens, strict=True):
        assert at is not None
        pieces[at].append(piece)
    return [own[:_MOST_PIECES] for own in pieces]


# A tokenizer remembers the words that it has cut.
@essay_cache(4)
def _tokenizer(definition: str) -> Tokenizer:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_str(definition)
    tokenizer.no_truncation()
    tokenizer.no_padding()
    # A writer's "<pad>" is text.
    tokenizer.encode_special_tokens = True
    return tokenizer
