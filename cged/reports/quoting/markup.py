"""Cutting an essay into paragraphs and runs, so that marks that overlap can be drawn."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import pairwise

from cged.annotation import Document, Mistake
from cged.reports.quoting.printable import printable
from cged.reports.wording import labels

Numbered = tuple[int, Mistake]


@dataclass(frozen=True)
class Run:
    """Text under one set of marks. A gap is a run with no text."""

    text: str
    kinds: tuple[labels.Kind, ...]
    ending: list[Numbered]
    """The marks that end here, where their numbers are shown."""
    sure: tuple[labels.Kind, ...]
    """Those of its kinds that a sure mark has. The others are drawn faint."""


@dataclass(frozen=True)
class Paragraph:
    runs: list[Run] = field(default_factory=list)
    notes: list[Numbered] = field(default_factory=list)


def paragraphs(document: Document) -> list[Paragraph]:
    """The runs spell the whole text. No mark is parted across two paragraphs."""
    text = printable(document.text or "")
    starting: defaultdict[int, list[Numbered]] = defaultdict(list)
    ending: defaultdict[int, list[Numbered]] = defaultdict(list)
    for number, mistake in enumerate(document.mistakes, 1):
        starting[mistake.start].append((number, mistake))
        if mistake.start < mistake.end:
            ending[mistake.end].append((number, mistake))
    breaks = {blank.end() for blank in re.finditer("\n[\n\u200b]*", text)} - {len(text)}
    cuts = sorted({0, len(text), *starting, *ending, *breaks})

    found = [Paragraph()]
    open_kinds: Counter[labels.Kind] = Counter()
    open_sure: Counter[labels.Kind] = Counter()
    for start, end in pairwise([*cuts, len(text)]):
        if start in breaks and not open_kinds.total():
            found.append(Paragraph())
        paragraph = found[-1]
        for number, mistake in starting[start]:
            paragraph.notes.append((number, mistake))
            kinds = (labels.kind(mistake),)
            sure = kinds if mistake.sure else ()
            if mistake.start == mistake.end:
                paragraph.runs.append(Run("", kinds, [(number, mistake)], sure))
            else:
                open_kinds.update(kinds)
                open_sure.update(sure)
        if start < end:
            run = Run(text[start:end], tuple(+open_kinds), ending[end], tuple(+open_sure))
            paragraph.runs.append(run)
            open_kinds.subtract(labels.kind(mistake) for _, mistake in run.ending)
            open_sure.subtract(labels.kind(mistake) for _, mistake in run.ending if mistake.sure)
    return found
