"""Making learners' mistakes in correct sentences, for training and for exercises."""

from __future__ import annotations

from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from cged.grammar.catalogue import points
from cged.grammar.patterns import PatternSet, word_classes
from cged.text.lexicon import boundaries


class Slip(NamedTuple):
    """`text[:start] + written + text[end:]` is the faulty sentence."""

    point: str
    rule: str
    """A stable key of the pattern and its wrong form."""
    start: int
    end: int
    written: str


@cache
def making_patterns() -> PatternSet:
    return PatternSet([pattern for point in points().values() for pattern in point.make])


@cache
def _listed_words() -> frozenset[str]:
    return frozenset().union(*word_classes().values())


def _cuts(text: str) -> set[int]:
    """The offsets between words. The segmenter's 两本 and 很快 are two words each here."""
    listed = _listed_words()
    cuts = {0}
    for start, end in pairwise(boundaries(text)):
        cuts.add(end)
        if text[start:end] not in listed:
            inner = range(start + 1, end)
            cuts.update(i for i in inner if text[start:i] in listed and text[i:end] in listed)
    return cuts


def slips(text: str) -> list[Slip]:
    """Every slip that can be made in a correct sentence in simplified script."""
    made: dict[str, Slip] = {}
    cuts: set[int] = set()
    for match in making_patterns().matches(text):
        cuts = cuts or _cuts(text)
        if not cuts.issuperset(match.outer_cuts()):
            continue
        start, end = match.span
        pattern = match.pattern
        for wrong in pattern.wrongs:
            written = match.written(wrong)
            slip = Slip(pattern.point, f"{pattern.source} {wrong}", start, end, written)
            made.setdefault(text[:start] + written + text[end:], slip)
    made.pop(text, None)
    return list(made.values())


def own_sentences() -> list[str]:
    """Correct sentences for the constructions that corpora seldom have, or that tempt a checker."""
    folder = files("cged.grammar") / "sentences"
    texts = [file.read_text(encoding="utf-8") for file in sorted(folder.iterdir(), key=str)]
    lines = [line for text in texts for line in text.splitlines() if not line.startswith("#")]
    return list(dict.fromkeys(sentence for line in lines for sentence in line.split()))
