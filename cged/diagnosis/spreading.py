"""A corpus on several cores, for a model that spends most of its time in Python."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import repeat
from pathlib import Path

from cged.annotation import Mistake
from cged.diagnosis.cache import SentenceCache
from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.versions import read_config
from cged.diagnosis.processes import Processes, in_order
from cged.diagnosis.selecting import Wanted
from cged.diagnosis.streaming import MOST_AHEAD, Stream
from cged.errors import InputError

_PORTION = 6000
"""Characters: enough for sentences of like length, and few enough for the cores to end together."""
_FIRST_PORTION = 1500
"""All threads share it, so that one essay, or the first of many, comes soon."""
_WORTH_PROCESSES = 80_000
"""Characters that take about as long as a process takes to start."""

_Portion = tuple[list[str], Wanted]
_Marks = list[list[Mistake]]


class Spreading:
    def __init__(self, stream: Stream, threads: int) -> None:
        self._stream = stream
        self._processes = Processes(partial(_set_up, stream.folder, stream.config), threads - 1)

    def marks(
        self, texts: Iterable[str], wanted: Wanted, cache: SentenceCache, threads: int
    ) -> Iterator[list[Mistake]]:
        """As `Stream.marks`."""

        def here(portion: _Portion) -> _Marks:
            return self._stream.portion(*portion, cache)

        portions, work = self._portions(texts, threads), partial(self._processes.run, here=here)
        yield from self._stream.marks(next(portions, []), wanted, cache, threads)
        for marks in in_order(work, zip(portions, repeat(wanted)), threads):
            yield from marks

    def _portions(self, texts: Iterable[str], threads: int) -> Iterator[list[str]]:
        most_texts = max(MOST_AHEAD // (2 * threads), 1)
        portion, size, read = [], 0, 0
        for text in texts:
            portion.append(text)
            size += len(text)
            if size >= (_PORTION if read else _FIRST_PORTION) or len(portion) == most_texts:
                if read < _WORTH_PROCESSES <= read + size:
                    self._processes.start()
                yield portion
                portion, size, read = [], 0, read + size
        if portion:
            yield portion


def _set_up(folder: Path, config: ModelConfig) -> Callable[[_Portion], _Marks]:
    stream = Stream(folder, config)
    if read_config(folder) != config:
        raise InputError(folder, "has changed since it was loaded")
    return lambda portion: stream.portion(*portion, SentenceCache())
