"""Taking texts through the network and the pipeline, a window of sentences at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from typing import NamedTuple

from cged.annotation import Mistake
from cged.diagnosis.cache import Key, SentenceCache
from cged.diagnosis.edit import Edit
from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.versions import read_vocabularies
from cged.diagnosis.pipeline import Pipeline
from cged.diagnosis.proposers.tagger.candidates import Prediction
from cged.diagnosis.proposers.tagger.placing import placed
from cged.diagnosis.proposers.tagger.runner import Runner
from cged.diagnosis.proposers.tagger.workers import Workers
from cged.diagnosis.selecting import Wanted
from cged.text.script import is_traditional
from cged.text.sentences import Sentence, sentences

MOST_AHEAD = 1024
"""Texts that are read and not yet answered."""
_WINDOW_TOKENS = 4096
"""How far to read ahead, to find sentences of like length."""
_FIRST_WINDOW_TOKENS, _WINDOW_GROWTH = 1024, 1.5
"""Windows start small, so that the first results come soon."""


@dataclass
class Job:
    text: str
    edits: list[Edit] = field(default_factory=list)
    """The tagger's."""

    @cached_property
    def traditional(self) -> bool:
        return is_traditional(self.text)


@dataclass
class _Window:
    sentences: list[Sentence] = field(default_factory=list)
    owners: list[Job] = field(default_factory=list)
    tokens: int = 0
    complete: list[Job] = field(default_factory=list)
    """The jobs with no sentence in a later window."""


class _Pending(NamedTuple):
    """A window whose new sentences are with the workers."""

    window: _Window
    keys: list[Key]
    known: dict[Key, list[Edit]]
    new: dict[Key, Sentence]
    predictions: Callable[[], list[Prediction]]


class Stream:
    def __init__(self, folder: Path, config: ModelConfig, device: str = "cpu") -> None:
        self.folder, self.config, vocabularies = folder, config, read_vocabularies(folder)
        self.runner = Runner(folder, config, vocabularies, device=device)
        self.pipeline = Pipeline(folder, config, vocabularies)

    def marks(
        self, texts: Iterable[str], wanted: Wanted, cache: SentenceCache, threads: int
    ) -> Iterator[list[Mistake]]:
        for job in self.jobs(texts, wanted, cache, threads):
            yield self.pipeline.marks(job.text, job.edits, wanted)

    def portion(
        self, texts: list[str], wanted: Wanted, cache: SentenceCache
    ) -> list[list[Mistake]]:
        """On one thread, for a caller who waits for them all. Most fit one window."""
        jobs = self._jobs(self._windows(texts, 2 * _WINDOW_TOKENS), wanted, cache, 1)
        return [self.pipeline.marks(job.text, job.edits, wanted) for job in jobs]

    def jobs(
        self, texts: Iterable[str], wanted: Wanted, cache: SentenceCache, threads: int
    ) -> Iterator[Job]:
        return self._jobs(self._windows(texts, _FIRST_WINDOW_TOKENS), wanted, cache, threads)

    def _jobs(
        self, windows: Iterable[_Window], wanted: Wanted, cache: SentenceCache, threads: int
    ) -> Iterator[Job]:
        remember = partial(cache.add, generation=cache.generation)
        with Workers(threads) as workers:
            last: _Pending | None = None
            for window in windows:
                keys = [Key(tuple(s.tokens.forms), s.own, wanted) for s in window.sentences]
                known = cache.known(keys)
                new = {
                    key: sentence
                    for key, sentence in zip(keys, window.sentences, strict=True)
                    if key not in known and not (last and key in last.new)
                }
                # The workers have this window while the last one is finished and the next is read.
                predictions = self.runner.start(list(new.values()), workers)
                if last:
                    remember(edits := self._edits(last, wanted, workers))
                    known |= edits
                    yield from _completed(last, last.known | edits)
                last = _Pending(window, keys, known, new, predictions)
            if last:
                remember(edits := self._edits(last, wanted, workers))
                yield from _completed(last, last.known | edits)

    def _windows(self, texts: Iterable[str], most_tokens: float) -> Iterator[_Window]:
        window = _Window()
        for job in map(Job, texts):
            for sentence in sentences(job.text, self.config.text):
                window.owners.append(job)
                window.sentences.append(sentence)
                window.tokens += len(sentence.tokens)
                if window.tokens >= most_tokens:
                    yield window
                    window = _Window()
                    most_tokens = min(_WINDOW_GROWTH * most_tokens, _WINDOW_TOKENS)
            window.complete.append(job)
            if len(window.complete) >= MOST_AHEAD // 2:
                yield window
                window = _Window()
        yield window

    def _edits(self, pending: _Pending, wanted: Wanted, workers: Workers) -> dict[Key, list[Edit]]:
        """Of its new sentences."""
        again = partial(self.runner.start, workers=workers, urgent=True)
        edits = self.pipeline.edits(pending.predictions(), wanted, lambda fixed: again(fixed)())
        return dict(zip(pending.new, edits, strict=True))


def _completed(pending: _Pending, edits: dict[Key, list[Edit]]) -> list[Job]:
    window = pending.window
    for job, sentence, key in zip(window.owners, window.sentences, pending.keys, strict=True):
        if edits[key]:
            job.edits += placed(edits[key], sentence, job.text, job.traditional)
    return window.complete
