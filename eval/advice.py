"""What a user feels: whether the marks help. `eval.accuracy` publishes these measures.

Marks of the punctuation rules are left out, since the corrections keep the writers' ASCII marks.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from cged.annotation import Document, Mistake, corrected
from cged.datasets import catalogue
from cged.scoring.counts import ratio
from cged.scoring.helping import helps

Finder = Callable[[Sequence[str]], list[list[Mistake]]]
"""From texts to each one's marks."""


def is_helpful(unit: Document, mark: Mistake) -> bool:
    text = unit.text or ""
    return helps(text, corrected(text, [mark]), unit.corrections)


def _marked(name: str, find: Finder) -> list[tuple[Document, list[Mistake]]]:
    units = [unit for unit in catalogue.load(name) if unit.checked or unit.corrections]
    return list(zip(units, find([unit.text or "" for unit in units]), strict=True))


def wrong_characters_mended(marked: Sequence[tuple[Document, list[Mistake]]]) -> float:
    """A character is mended by a mark that covers it and helps."""
    mended = [
        any(mark.start <= at < mark.end and is_helpful(unit, mark) for mark in marks)
        for unit, marks in marked
        for correction in unit.corrections[:1]
        for at, (written, right) in enumerate(zip(unit.text or "", correction, strict=False))
        if written != right
    ]
    return ratio(sum(mended), len(mended))


def _sure(marked: Sequence[tuple[Document, list[Mistake]]]) -> list[bool]:
    return [is_helpful(unit, mark) for unit, marks in marked for mark in marks if mark.sure]


def _sure_alarms(marked: Sequence[tuple[Document, list[Mistake]]], find: Finder) -> float:
    texts = [(unit.corrections or (unit.text or "",))[0] for unit, _ in marked]
    return ratio(sum(any(mark.sure for mark in marks) for marks in find(texts)), len(texts))


def development(find: Finder) -> Iterator[tuple[str, str]]:
    spelling, learners = _marked("spelling-dev", find), _marked("learners-dev", find)
    yield "Wrong characters mended", f"{wrong_characters_mended(spelling):.0%}"
    textbook = _marked("textbook-errors", find)
    mended = sum(corrected(unit.text or "", marks) in unit.corrections for unit, marks in textbook)
    yield "Textbook sentences mended", f"{mended / len(textbook):.0%}"
    tempting = [bool(marks) for _, marks in _marked("textbook-correct", find)]
    yield "Tempting correct sentences with a mark", f"{sum(tempting)} of {len(tempting)}"
    sure = _sure(learners)
    yield "Sure marks that help; their share", f"{sum(sure)}; {ratio(sum(sure), len(sure)):.0%}"
    others = sum(
        mark.sure and is_helpful(unit, mark) and not is_helpful(spelt, mark)
        for (unit, marks), (spelt, _) in zip(learners, spelling, strict=True)
        for mark in marks
        if mark.label != "wrong-character"
    )
    yield "Of those, not a wrong character", str(others)
    every = [is_helpful(unit, mark) for unit, marks in learners for mark in marks]
    yield "All marks that help; their share", f"{sum(every)}; {ratio(sum(every), len(every)):.0%}"
    yield "Corrected sentences with a sure mark", f"{_sure_alarms(learners, find):.1%}"


def test(find: Finder) -> Iterator[tuple[str, str]]:
    spelling, mucgec = _marked("sighan15-test", find), _marked("mucgec-dev", find)
    yield "SIGHAN 2015: wrong characters mended", f"{wrong_characters_mended(spelling):.0%}"
    sure = _sure(mucgec)
    share = ratio(sum(sure), len(sure))
    yield "MuCGEC: sure marks that help; their share", f"{sum(sure)}; {share:.0%}"
    yield "MuCGEC: corrected sentences with a sure mark", f"{_sure_alarms(mucgec, find):.1%}"
