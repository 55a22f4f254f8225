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
from cged.diagnosis.ignoring import IgnoreList
from cged.diagnosis.punctuation import punctuation_mistakes
from cged.diagnosis.runner import Found, Runner
from cged.diagnosis.suggestions.advice import Flag, Suggester
from cged.diagnosis.suggestions.answers import Answers
from cged.errors import CgedError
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


class Diagnoser:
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
        answers = vocabularies.get("answers")
        self._suggester = Suggester(
            Answers.read(self.folder, answers, self.config) if answers else None,
            self.config.answer_bonuses,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, since another machine keeps its bundled models in another place.
        bundled = self.folder.parent == model_folder.BUNDLED.resolve()
        return partial(Diagnoser, **self._hardware), (self.name if bundled else self.folder,)

    @cached_property
    def digest(self) -> str:
        """A short hash of all that decides this model's results."""
        digest = hashlib.sha256(self.config.model_dump_json(exclude={"made_by"}).encode())
        for path in (self.folder / name for name in model_folder.CONTENTS):
            if path.exists():
                with path.open("rb") as file:
                    hashlib.file_digest(file, lambda: digest)
        return digest.hexdigest()[:8]

    def diagnose(
        self, text: str, *, min_confidence: float | None = None, ignore: Iterable[str] = ()
    ) -> list[Mistake]:
        (document,) = self.diagnose_many([text], min_confidence=min_confidence, ignore=ignore)
        return list(document.mistakes)

    def diagnose_many(
        self,
        texts: Iterable[str | Document],
        *,
        min_confidence: float | None = None,
        ignore: Iterable[str] = (),
    ) -> Iterator[Document]:
        """Lazily and in order. A plain text's id is its position, from 0."""
        if isinstance(texts, str):
            raise TypeError("diagnose_many takes several texts; for one, use diagnose")
        if min_confidence is not None and not 0 <= min_confidence <= 1:
            raise CgedError(f"the confidence must be between 0 and 1, not {min_confidence}")
        return self._stream(texts, min_confidence, IgnoreList(ignore))

    def _stream(
        self, texts: Iterable[str | Document], min_confidence: float | None, ignored: IgnoreList
    ) -> Iterator[Document]:
        with self._runner.workers() as workers:
            results: Iterable[Document] = ()
            for window in self._windows(texts):
                # The workers have this window while the last one is finished and the next is read.
                found = self._runner.start(window.sentences, workers)
                yield from results
                results = self._results(window, found, min_confidence, ignored)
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
        found: Callable[[], Found],
        min_confidence: float | None,
        ignored: IgnoreList,
    ) -> Iterator[Document]:
        point = self.config.operating_point
        flagged = [
            (job, Flag(job.document.text or "", job.traditional, sentence, candidate))
            for job, sentence, candidates in zip(
                window.owners, window.sentences, found(), strict=True
            )
            for candidate in candidates
            if candidate.is_flagged(point, min_confidence)
        ]
        advice = self._suggester.advise([flag for _, flag in flagged])
        for (job, (_, _, sentence, candidate)), (suggestions, label) in zip(
            flagged, advice, strict=True
        ):
            start, end = sentence.span(candidate.first, candidate.end)
            confidence = candidate.confidence(point)
            job.mistakes.append(Mistake(start, end, candidate.type, confidence, suggestions, label))
        yield from (self._finished(job, ignored) for job in window.complete)

    def _finished(self, job: _Job, ignored: IgnoreList) -> Document:
        document, mistakes = job.document, job.mistakes
        if not document.checked or document.text is None:
            return document
        if self.language == "zh":
            mistakes += punctuation_mistakes(document.text)
        return replace(document, mistakes=tuple(ignored.without_ignored(document.text, mistakes)))


def load(
    model: str | Path | None = None, *, threads: int | None = None, device: str = "cpu"
) -> Diagnoser:
    """The default model, "fast", "accurate", or the one in a folder."""
    return Diagnoser(model, threads=threads, device=device)
