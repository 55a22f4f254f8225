"""Texts in, mistakes out."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, TypeVar

from cged.annotation import Document, Mistake
from cged.diagnosis.cache import MOST_TOKENS, SentenceCache
from cged.diagnosis.correcting import Correcting
from cged.diagnosis.ignoring import IgnoreList
from cged.diagnosis.model_folder import files, versions
from cged.diagnosis.proposers.rewrites import Comparison
from cged.diagnosis.proposers.tagger.workers import thread_count
from cged.diagnosis.selecting import Wanted
from cged.diagnosis.spreading import Spreading
from cged.diagnosis.streaming import Stream
from cged.errors import CgedError
from cged.messages import Message
from cged.rewrites.opinions import Opinion
from cged.rewrites.opinions.trust import Agreement
from cged.text.caches import forget_essays
from cged.text.language import reason_not_checked
from cged.text.stretches import stretches

T = TypeVar("T")
_LONGEST_STRETCH = 50_000
"""A longer text is diagnosed in stretches, so that memory stays bounded."""


class Diagnoser(Correcting):
    """A loaded model. Threads may share one, and a pickled one loads its folder again."""

    def __init__(
        self, model: str | Path | None = None, *, threads: int | None = None, device: str = "cpu"
    ) -> None:
        self.folder = files.locate(model).resolve()
        self.name = self.folder.name
        self.config = versions.read_config(self.folder)
        self.language = self.config.text.language
        self._hardware: dict[str, Any] = {"threads": threads, "device": device}
        self._threads = thread_count(threads)
        self._stream = Stream(self.folder, self.config, device)
        self._for_corpora: Stream | Spreading = self._stream
        if self._threads > 1 and device == "cpu" and files.has_small_network(self.folder):
            self._for_corpora = Spreading(self._stream, self._threads)
        self._cache: SentenceCache | None = None

    def remember(self, most_tokens: int = MOST_TOKENS) -> None:
        """From now on keep the latest sentences' results in memory, from one call to the next."""
        self._cache = SentenceCache(most_tokens)

    def forget(self) -> None:
        """Empty every cache of essay text in this process, also of any call under way."""
        forget_essays()

    def __copy__(self) -> Diagnoser:
        """It shares the loaded model, and remembers nothing until it is asked to."""
        twin = object.__new__(Diagnoser)
        vars(twin).update(vars(self), _cache=None)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        # By name, since another machine keeps its bundled models in another place.
        bundled = self.folder.parent == files.BUNDLED.resolve()
        return partial(Diagnoser, **self._hardware), (self.name if bundled else self.folder,)

    @cached_property
    def digest(self) -> str:
        """A short hash of all that decides this model's results."""
        return versions.digest(self.folder, self.config)

    def diagnose(self, text: str, **choices: Any) -> list[Mistake]:
        """It takes the keywords of `diagnose_many`."""
        (document,) = self.diagnose_many([text], **choices)
        return list(document.mistakes)

    def diagnose_many(
        self,
        texts: Iterable[str | Document],
        *,
        min_chance: float | None = None,
        min_confidence: float | None = None,
        ignore: Iterable[str] = (),
        for_correction: bool = False,
        second_opinion: Opinion | str | Path | None = None,
        second_opinion_model: str | None = None,
    ) -> Iterator[Document]:
        """Lazily and in order. A plain text's id is its position, from 0.

        `second_opinion` is a file of another system's rewrites, or the address of a language model
        on this computer. All the texts are then read first, to see how far it can be trusted.
        """
        if isinstance(texts, str):
            raise TypeError("diagnose_many takes several texts; for one, use diagnose")
        for name, least in (("chance", min_chance), ("confidence", min_confidence)):
            if least is not None and not 0 <= least <= 1:
                raise CgedError(f"the {name} must be between 0 and 1, not {least}")
        wanted, ignored = Wanted(min_confidence, min_chance, for_correction), IgnoreList(ignore)
        documents = (self._blank(given, position) for position, given in enumerate(texts))
        if second_opinion is None and second_opinion_model is None:
            found = _with_documents(documents, partial(self._marks, wanted=wanted))
            return (_with_marks(document, marks, ignored) for document, marks in found)
        if self.language != "zh":
            raise CgedError(f"a second opinion is for Chinese, and {self.name} is not")
        if isinstance(second_opinion, Opinion):
            return self._seconded(documents, second_opinion, wanted, ignored)
        from cged.rewrites.opinions.sources import Watch, source_of

        source, essays = source_of(second_opinion, second_opinion_model), list(documents)
        return self._seconded(essays, source.opinion(essays, Watch()), wanted, ignored)

    def _marks(self, texts: Iterable[str], wanted: Wanted) -> Iterator[list[Mistake]]:
        # What another process diagnoses would not be remembered.
        marks = (self._stream if self._cache else self._for_corpora).marks
        return _in_stretches(texts, partial(marks, **self._call(wanted)))

    def _call(self, wanted: Wanted) -> dict[str, Any]:
        return {"wanted": wanted, "cache": self._cache or SentenceCache(), "threads": self._threads}

    def _seconded(
        self, documents: Iterable[Document], opinion: Opinion, wanted: Wanted, ignored: IgnoreList
    ) -> Iterator[Document]:
        found: list[tuple[Document, Comparison | None]] = []
        pipeline, call = self._stream.pipeline, self._call(wanted._replace(every_edit=True))
        for document, job in _with_documents(documents, partial(self._stream.jobs, **call)):
            if job.text and (rewrite := opinion.rewrites.get(job.text)):
                found.append((document, pipeline.compare(job.text, job.edits, rewrite, wanted)))
            else:
                marks = pipeline.marks(job.text, job.edits, wanted)
                found.append((_with_marks(document, marks, ignored), None))
        overall = Agreement.total(each.agreement for _, each in found if each)
        for document, each in found:
            yield (
                _with_marks(document, each.marks(opinion.name, overall), ignored)
                if each
                else document
            )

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


def _with_documents(
    documents: Iterable[Document], step: Callable[[Iterable[str]], Iterable[T]]
) -> Iterator[tuple[Document, T]]:
    """`step` gives a result for each text, and may read ahead. An unchecked one is empty."""
    waiting: deque[Document] = deque()

    def text_of(document: Document) -> str:
        waiting.append(document)
        return (document.checked and document.text) or ""

    for result in step(map(text_of, documents)):
        yield waiting.popleft(), result


def _in_stretches(
    texts: Iterable[str], marks_of: Callable[[Iterable[str]], Iterable[list[Mistake]]]
) -> Iterator[list[Mistake]]:
    places: deque[tuple[int, bool]] = deque()

    def cut() -> Iterator[str]:
        for text in texts:
            for start, end in stretches(text, _LONGEST_STRETCH):
                places.append((start, end == len(text)))
                yield text[start:end]

    whole: list[Mistake] = []
    # Suggestions recur in a long text, and weigh more than the rest of a mark: each is held once.
    shared: dict[tuple[str, ...], tuple[str, ...]] = {}

    def placed(mark: Mistake, start: int) -> Mistake:
        suggestions = shared.setdefault(mark.suggestions, mark.suggestions)
        return replace(mark.moved(start), suggestions=suggestions)

    for marks in marks_of(cut()):
        start, is_last = places.popleft()
        whole += [placed(mark, start) for mark in marks] if start else marks
        if is_last:
            yield whole
            whole, shared = [], {}


def _with_marks(document: Document, marks: list[Mistake], ignored: IgnoreList) -> Document:
    if not marks:
        return document
    return replace(document, mistakes=tuple(ignored.without_ignored(document.text or "", marks)))


def load(
    model: str | Path | None = None, *, threads: int | None = None, device: str = "cpu"
) -> Diagnoser:
    """The default model, "fast", "accurate", or the one in a folder."""
    return Diagnoser(model, threads=threads, device=device)
