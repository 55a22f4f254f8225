"""Texts in, mistakes out."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from cged.annotation import Document, Mistake
from cged.diagnosis import folder as model_folder
from cged.diagnosis.correcting import Correcting
from cged.diagnosis.exact import with_rules
from cged.diagnosis.fixes.advice import as_mistake
from cged.diagnosis.fixes.choosing import Wanted
from cged.diagnosis.fixes.marker import Marker
from cged.diagnosis.ignoring import IgnoreList
from cged.diagnosis.punctuation import punctuation_mistakes
from cged.diagnosis.runner import Runner
from cged.diagnosis.spans.candidates import Reading
from cged.errors import CgedError
from cged.grammar.explaining import with_points
from cged.messages import Message
from cged.text.language import reason_not_checked
from cged.text.script import is_traditional
from cged.text.sentences import Sentence, sentences

_WINDOW_TOKENS, _WINDOW_DOCUMENTS = 16_384, 512
"""How far to read ahead, to find sentences of like length."""


@dataclass
class _Job:
    document: Document
    mistakes: list[Mistake] = field(default_factory=list)

    @cached_property
    def traditional(self) -> bool:
        return is_traditional(self.document.text or "")


@dataclass
class _Window:
    sentences: list[Sentence] = field(default_factory=list)
    owners: list[_Job] = field(default_factory=list)
    tokens: int = 0
    complete: list[_Job] = field(default_factory=list)
    """The jobs with no sentence in a later window."""


class Diagnoser(Correcting):
    """A loaded model. Threads may share one, and a pickled one loads its folder again."""

    def __init__(
        self, model: str | Path | None = None, *, threads: int | None = None, device: str = "cpu"
    ) -> None:
        self.folder = model_folder.locate(model).resolve()
        self.name = self.folder.name
        self.config = model_folder.read_config(self.folder)
        self.language = self.config.text.language
        self._hardware: dict[str, Any] = {"threads": threads, "device": device}
        vocabularies = model_folder.read_vocabularies(self.folder)
        self._runner = Runner(self.folder, self.config, vocabularies, **self._hardware)
        self._marker = Marker(self.folder, self.config, vocabularies)

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, since another machine keeps its bundled models in another place.
        bundled = self.folder.parent == model_folder.BUNDLED.resolve()
        return partial(Diagnoser, **self._hardware), (self.name if bundled else self.folder,)

    @cached_property
    def digest(self) -> str:
        """A short hash of all that decides this model's results."""
        digest = hashlib.sha256(
            self.config.as_stored(exclude={"made_by"}, exclude_unset=True).encode()
        )
        for path in (p for name in model_folder.CONTENTS for p in sorted(self.folder.glob(name))):
            with path.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()[:8]

    def diagnose(
        self,
        text: str,
        *,
        min_confidence: float | None = None,
        ignore: Iterable[str] = (),
        for_correction: bool = False,
    ) -> list[Mistake]:
        (document,) = self.diagnose_many(
            [text], min_confidence=min_confidence, ignore=ignore, for_correction=for_correction
        )
        return list(document.mistakes)

    def diagnose_many(
        self,
        texts: Iterable[str | Document],
        *,
        min_confidence: float | None = None,
        ignore: Iterable[str] = (),
        for_correction: bool = False,
    ) -> Iterator[Document]:
        """Lazily and in order. A plain text's id is its position, from 0."""
        if isinstance(texts, str):
            raise TypeError("diagnose_many takes several texts; for one, use diagnose")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise CgedError(f"the confidence must be between 0 and 1, not {min_confidence}")
        return self._stream(texts, Wanted(min_confidence, for_correction), IgnoreList(ignore))

    def _stream(
        self, texts: Iterable[str | Document], wanted: Wanted, ignored: IgnoreList
    ) -> Iterator[Document]:
        with self._runner.workers() as workers:
            results: Iterable[Document] = ()
            for window in self._windows(texts):
                # The workers have this window while the last one is finished and the next is read.
                found = self._runner.start(window.sentences, workers)
                yield from results
                results = self._results(window, found, wanted, ignored)
            yield from results

    def _windows(self, texts: Iterable[str | Document]) -> Iterator[_Window]:
        window = _Window()
        for position, given in enumerate(texts):
            job = _Job(self._blank(given, position))
            text = job.document.text if job.document.checked else None
            for sentence in sentences(text or "", self.config.text):
                window.owners.append(job)
                window.sentences.append(sentence)
                window.tokens += len(sentence.tokens)
                if window.tokens >= _WINDOW_TOKENS:
                    yield window
                    window = _Window()
            window.complete.append(job)
            if len(window.complete) >= _WINDOW_DOCUMENTS:
                yield window
                window = _Window()
        yield window

    def _blank(self, given: str | Document, position: int) -> Document:
        document = Document(str(position), given) if isinstance(given, str) else given
        if not isinstance(document, Document):
            raise TypeError(f"expected a str or a Document, not {type(given).__name__}")
        reason = document.reason or (
            Message("no-text")
            if document.text is None
            else reason_not_checked(document.text, self.language)
        )
        return replace(document, mistakes=(), corrections=(), checked=not reason, reason=reason)

    def _results(
        self,
        window: _Window,
        found: Callable[[], list[Reading]],
        wanted: Wanted,
        ignored: IgnoreList,
    ) -> Iterator[Document]:
        for job, marks in zip(window.owners, self._marker.marks(found(), wanted), strict=True):
            text, answers = job.document.text or "", self._marker.answers
            job.mistakes += [as_mistake(mark, text, job.traditional, answers) for mark in marks]
        yield from (self._finished(job, ignored) for job in window.complete)

    def _finished(self, job: _Job, ignored: IgnoreList) -> Document:
        document, mistakes = job.document, job.mistakes
        if not document.checked or document.text is None:
            return document
        text = document.text
        if self.config.rules:
            mistakes = with_rules(text, mistakes)
        if self.language == "zh":
            mistakes = list(with_points(text, [*mistakes, *punctuation_mistakes(text)]))
        return replace(document, mistakes=tuple(ignored.without_ignored(text, mistakes)))


def load(
    model: str | Path | None = None, *, threads: int | None = None, device: str = "cpu"
) -> Diagnoser:
    """The default model, "fast", "accurate", or the one in a folder."""
    return Diagnoser(model, threads=threads, device=device)
