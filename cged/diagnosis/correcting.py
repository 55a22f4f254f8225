"""From marks to corrected text, in one pass or several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import tee
from typing import Any

from cged.annotation import Document, Mistake, corrected
from cged.errors import CgedError

_SETTLED = "settled"
"""A reason, so that a later pass hands on a text that the last one left alone."""

_Diagnose = Callable[[Iterable[str | Document]], Iterator[Document]]


class Correcting:
    """What anything that can diagnose can also do."""

    diagnose_many: Callable[..., Iterator[Document]]

    def correct(self, text: str, **choices: Any) -> str:
        """The corrected text. It takes the keywords of `correct_many`."""
        (document,) = self.correct_many([text], **choices)
        return document.corrections[0]

    def correct_many(
        self,
        texts: Iterable[str | Document],
        *,
        min_confidence: float | None = None,
        f05: bool = False,
        spelling: bool = False,
        passes: int = 1,
        ignore: Iterable[str] = (),
    ) -> Iterator[Document]:
        """Lazily and in order, each text with its correction as `corrections[0]`.

        The sure marks are applied; or those of `min_confidence`; or, with `f05`, those that give
        the best F0.5. `spelling` keeps only wrong characters. `mistakes` are the first pass's.
        """
        if passes < 1:
            raise CgedError(f"correcting takes at least one pass, not {passes}")
        if f05 and min_confidence is not None:
            raise CgedError("choose the F0.5 operating point or a confidence, not both")
        point: dict[str, Any] = (
            {"for_correction": True} if f05 else {"min_confidence": min_confidence}
        )
        terms = ignore if isinstance(ignore, str) else list(ignore)
        diagnose = partial(self.diagnose_many, ignore=terms, **point)
        choice = _Choice(only_sure=not f05 and min_confidence is None, spelling=spelling)
        found: Iterator[Document] = map(choice.applied, diagnose(texts))
        return found if passes == 1 else _again(found, diagnose, choice, passes - 1)


@dataclass(frozen=True)
class _Choice:
    only_sure: bool
    spelling: bool

    def takes(self, mark: Mistake) -> bool:
        if not mark.suggestions or (self.only_sure and not (mark.sure and mark.likely_suggestions)):
            return False
        keeps_length = len(mark.suggestions[0]) == mark.end - mark.start
        return not self.spelling or (mark.label == "wrong-character" and keeps_length)

    def applied(self, document: Document) -> Document:
        marks = tuple(filter(self.takes, document.mistakes))
        corrections = () if document.text is None else (corrected(document.text, marks),)
        return replace(document, mistakes=marks, corrections=corrections)


def _again(
    found: Iterator[Document], diagnose: _Diagnose, choice: _Choice, passes: int
) -> Iterator[Document]:
    firsts, latest = tee(found)
    for _ in range(passes):
        latest = map(choice.applied, diagnose(map(_next_text, latest)))
    for first, last in zip(firsts, latest, strict=True):
        yield replace(first, corrections=last.corrections)


def _next_text(document: Document) -> Document:
    text = document.corrections[0] if document.corrections else None
    return Document(document.id, text, reason=_SETTLED if text == document.text else None)
