"""From marks to corrected text, in one pass or several."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import tee
from typing import Any, NamedTuple

from cged.annotation import Document, Mistake, MistakeType, applied, corrected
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
        min_chance: float | None = None,
        min_confidence: float | None = None,
        f05: bool = False,
        spelling: bool = False,
        passes: int = 1,
        ignore: Iterable[str] = (),
        **second_opinion: Any,
    ) -> Iterator[Document]:
        """Lazily and in order, each text with its correction as `corrections[0]`.

        The sure marks are applied; or those of `min_chance` or `min_confidence`; or, with `f05`,
        those that give the best F0.5. `spelling` keeps only wrong characters. `mistakes` are those
        of every pass, on the offsets of the text as given. A second opinion, named as for
        `diagnose_many`, is heard in the first pass.
        """
        if passes < 1:
            raise CgedError(f"correcting takes at least one pass, not {passes}")
        limited = min_chance is not None or min_confidence is not None
        if f05 and limited:
            raise CgedError("choose the F0.5 operating point, or a chance or confidence, not both")
        least = {"min_chance": min_chance, "min_confidence": min_confidence}
        point = (
            {"for_correction": True} if f05 else {k: v for k, v in least.items() if v is not None}
        )
        terms = ignore if isinstance(ignore, str) else list(ignore)
        diagnose = partial(self.diagnose_many, ignore=terms, **point)
        choice = _Choice(only_sure=not (f05 or limited), spelling=spelling)
        found: Iterator[Document] = map(choice.applied, diagnose(texts, **second_opinion))
        for _ in range(passes - 1):
            found = _again(found, diagnose, choice)
        return found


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


def _again(found: Iterator[Document], diagnose: _Diagnose, choice: _Choice) -> Iterator[Document]:
    earlier, again = tee(found)
    for first, later in zip(
        earlier, map(choice.applied, diagnose(map(_next_text, again))), strict=True
    ):
        if later.mistakes:
            first = replace(
                first, mistakes=tuple(_composed(first, later)), corrections=later.corrections
            )
        yield first


def _next_text(document: Document) -> Document:
    text = document.corrections[0] if document.corrections else None
    return Document(document.id, text, reason=_SETTLED if text == document.text else None)


class _Placed(NamedTuple):
    """A mark of either pass, on the offsets of the text between the two."""

    start: int
    end: int
    mark: Mistake
    growth: int | None
    """By how much it lengthened the first text. None for a mark of the later pass."""


def _touching(first: Document, later: Document) -> list[list[_Placed]]:
    placed, shift = [_Placed(m.start, m.end, m, None) for m in applied(later.mistakes)], 0
    for mark in applied(first.mistakes):
        growth = len(mark.suggestions[0]) - (mark.end - mark.start)
        placed.append(_Placed(mark.start + shift, mark.end + shift + growth, mark, growth))
        shift += growth
    groups: list[list[_Placed]] = []
    for each in sorted(placed, key=lambda each: each[:2]):
        if not groups or each.start > max(other.end for other in groups[-1]):
            groups.append([])
        groups[-1].append(each)
    return groups


def _composed(first: Document, later: Document) -> Iterator[Mistake]:
    """The marks of both passes on the first text's offsets. Where the two touch, they are one."""
    text, between, shift = first.text or "", later.text or "", 0
    for group in _touching(first, later):
        low, high = group[0].start, max(each.end for each in group)
        start, shift = low - shift, shift + sum(each.growth or 0 for each in group)
        new = [each.mark for each in group if each.growth is None]
        if not new or len(new) == len(group):
            yield from (each.mark.moved(-shift if new else 0) for each in group)
            continue
        written = text[start : high - shift]
        if (fix := corrected(between[low:high], [m.moved(-low) for m in new])) != written:
            weakest = min((each.mark for each in group), key=lambda m: m.chance or 0.0)
            kind: MistakeType = "W" if sorted(fix) == sorted(written) else "S"
            kind = "E" if weakest.type == "E" else "R" if not fix else kind if written else "M"
            sure = all(each.mark.sure for each in group)
            span = start, high - shift, kind
            yield Mistake(*span, weakest.confidence, (fix,), sure=sure, chance=weakest.chance)
