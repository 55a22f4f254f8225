"""Remembering what was made of a sentence, so that it is not diagnosed again."""

from __future__ import annotations

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from cged.diagnosis.fixes.advice import Advice
from cged.diagnosis.fixes.choosing import Wanted

MOST_TOKENS = 200_000
"""Some 500 essays, which take about 5 MB."""


class Key(NamedTuple):
    """All that decides a sentence's advice, under one model."""

    forms: tuple[str, ...]
    own: range
    wanted: Wanted


class SentenceCache:
    """In memory only, and for any thread. The sentences used least lately make room."""

    def __init__(self, most_tokens: int = MOST_TOKENS) -> None:
        self._most_tokens, self._tokens = most_tokens, 0
        self._advice: OrderedDict[Key, list[Advice]] = OrderedDict()
        self._lock = threading.Lock()

    def known(self, keys: Iterable[Key]) -> dict[Key, list[Advice]]:
        with self._lock:
            known = {key: found for key in keys if (found := self._advice.get(key)) is not None}
            for key in known:
                self._advice.move_to_end(key)
        return known

    def add(self, advice: Mapping[Key, list[Advice]]) -> None:
        with self._lock:
            self._tokens += sum(len(key.forms) for key in advice if key not in self._advice)
            self._advice.update(advice)
            while self._tokens > self._most_tokens:
                self._tokens -= len(self._advice.popitem(last=False)[0].forms)

    def close(self) -> None:
        """Empty it for good, so that a call under way cannot put its sentences back."""
        self._most_tokens = 0
        self.add({})
