"""Sentences to practise on. An answer key must be right, so none comes from a model's marks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cged.annotation import Document, Mistake, applied, corrected
from cged.grammar.catalogue import Example, points
from cged.text.script import is_traditional, simplify, to_traditional

_SHORTEST, _LONGEST = 5, 40
_SENTENCE = re.compile(r"\S(?:(?!\n\s*\n)[^。！？])*[。！？]?")
# Half of a quotation is no sentence.
_QUOTES = re.compile('[“”‘’「」『』"]')
_STOPS = tuple("。！？")


def from_catalogue(point: str, *, traditional: bool) -> Iterator[Example]:
    for example in points()[point].examples:
        if simplify(example.wrong) == simplify(example.right) or is_traditional(example.right):
            # It is about the script itself.
            if is_traditional(example.right) == traditional:
                yield example
        elif not traditional:
            yield example
        elif (converted := _in_traditional(example)).wrong_forms:
            yield converted


def _in_traditional(example: Example) -> Example:
    """Whole sentences are converted, since a character's form depends on its neighbours."""
    right, start, end = to_traditional(example.right), example.start, example.end
    forms = (
        to_traditional(example.right[:start] + form + example.right[end:])[start:][: len(form)]
        for form in example.wrong_forms
    )
    return Example(right, start, end, tuple(form for form in forms if form != right[start:end]))


def from_reviews(reviewed: Sequence[Document]) -> dict[str, list[Example]]:
    """By point: sentences that a teacher has wholly corrected, each with one mistake left in."""
    found = defaultdict(list)
    for essay in reviewed:
        for sentence in _sentences(essay):
            text, marks = sentence.text or "", sentence.mistakes
            if len(applied(marks)) < len(marks):
                continue
            right = corrected(text, marks)
            if not (_SHORTEST <= len(right) <= _LONGEST and right.endswith(_STOPS)):
                continue
            shift = 0
            for mark in marks:
                start, fix = mark.start + shift, mark.suggestions[0]
                shift += len(fix) - (mark.end - mark.start)
                if mark.point:
                    written = (text[mark.start : mark.end],)
                    found[mark.point].append(Example(right, start, start + len(fix), written))
    return found


def _sentences(essay: Document) -> Iterator[Document]:
    """Each with its own marks. One that a mark runs out of, or that spans lines, is left out."""
    text, waiting = essay.text or "", list(reversed(essay.mistakes))
    marks: list[Mistake] = []
    for found in _SENTENCE.finditer(text):
        start, end = found.span()
        marks = [mark for mark in marks if mark.end > start]
        while waiting and waiting[-1].start < end:
            marks.append(waiting.pop())
        inside = all(start <= mark.start and mark.end <= end for mark in marks)
        if inside and found[0].isprintable() and not _QUOTES.search(found[0]):
            own = (replace(m, start=m.start - start, end=m.end - start) for m in marks)
            yield Document(essay.id, found[0], tuple(own))
