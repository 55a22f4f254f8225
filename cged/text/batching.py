"""Grouping sentences of like length, so that little work goes on padding."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TypeVar

T = TypeVar("T")


def by_length(lengths: Sequence[int], max_tokens: int) -> Iterator[list[int]]:
    """Indices in batches of at most `max_tokens` once padded. Equal lengths keep their order."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[index] > max_tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def in_given_order(batches: Iterable[Sequence[int]], results: Iterable[Iterable[T]]) -> list[T]:
    """Each batch's results, back in the order that `by_length` was given."""
    placed = dict(zip(chain.from_iterable(batches), chain.from_iterable(results), strict=True))
    return [placed[index] for index in range(len(placed))]
