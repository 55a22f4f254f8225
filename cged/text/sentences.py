"""Cutting a text into the sentences that a network reads, one at a time."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress, count
from typing import Literal

from cged.text.english import english_sentences
from cged.text.paragraphs import paragraphs
from cged.text.tokens import Tokens, characters, joined_into_words

_STOPS = frozenset("。！？")
_CLOSERS = _STOPS | frozenset("”’）》】〉")
_CLOSERS_OR_QUOTE = _CLOSERS | {'"'}
_PAUSES = frozenset("，；：、,;:")
_CONTEXT = 12
"""Tokens that a piece of an overlong sentence sees beyond each cut."""


@dataclass(frozen=True, kw_only=True)
class TextSettings:
    language: Literal["zh", "en"] = "zh"
    tokens: Literal["character", "word"] = "character"
    max_tokens: int = 128

    def __post_init__(self) -> None:
        if self.max_tokens < 4 * _CONTEXT:
            raise ValueError(f"max_tokens must be at least {4 * _CONTEXT}")


@dataclass(frozen=True, slots=True)
class Sentence:
    tokens: Tokens
    own: range
    """The positions that it answers for; the rest is context. One past the end is the last gap."""

    @property
    def has_stop(self) -> bool:
        return not _STOPS.isdisjoint(self.tokens.forms[-3:])

    def span(self, first: int, end: int) -> tuple[int, int]:
        """Where a run of tokens lies in the text. An empty run is the gap before `first`."""
        if first < end:
            return self.tokens.starts[first], self.tokens.ends[end - 1]
        gap = self.tokens.starts[first] if first < len(self.tokens) else self.tokens.ends[-1]
        return gap, gap


def sentences(text: str, settings: TextSettings) -> Iterator[Sentence]:
    for start, end in paragraphs(text):
        if settings.language == "en":
            found = english_sentences(text[start:end], start)
        else:
            found = _split_at_stops(characters(text[start:end], start))
            if settings.tokens == "word":
                found = map(joined_into_words, found)
        for tokens in found:
            yield from pieces(tokens, settings.max_tokens)


def _split_at_stops(tokens: Tokens) -> Iterator[Tokens]:
    forms, start, stopped, quoting = tokens.forms, 0, False, False
    for position in compress(count(), map(_CLOSERS_OR_QUOTE.__contains__, forms)):
        stopped = stopped or forms[position] in _STOPS
        quoting ^= forms[position] == '"'
        following = forms[position + 1] if position + 1 < len(forms) else None
        if stopped and following not in _CLOSERS and not (following == '"' and quoting):
            yield tokens.cut(start, position + 1)
            start, stopped = position + 1, False
    if start < len(tokens):
        yield tokens.cut(start, len(tokens))


def pieces(tokens: Tokens, limit: int) -> Iterator[Sentence]:
    """The sentence whole or, past `limit` tokens, in overlapping pieces cut at pauses."""
    start = 0
    while True:
        left = max(start - _CONTEXT, 0)
        if len(tokens) - left <= limit:
            rest = tokens.cut(left, len(tokens)) if left else tokens
            yield Sentence(rest, range(start - left, len(rest) + 1))
            return
        latest = left + limit - _CONTEXT
        pauses = (i for i in range(latest, left + limit // 2, -1) if tokens.forms[i - 1] in _PAUSES)
        end = next(pauses, latest)
        yield Sentence(tokens.cut(left, end + _CONTEXT), range(start - left, end - left))
        start = end
