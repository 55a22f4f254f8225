"""Grouping sentences, so that little work goes on padding, and little memory on a batch."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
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


def in_portions(items: Sequence[T], size: Callable[[T], int], enough: int) -> Iterator[Sequence[T]]:
    """In order. A portion ends with the item that makes it large enough."""
    start = total = 0
    for end, item in enumerate(items, 1):
        total += size(item)
        if total >= enough or end == len(items):
            yield items[start:end]
            start, total = end, 0
