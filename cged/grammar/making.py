"""Making learners' mistakes in correct sentences, for training and for exercises."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from cged.grammar.catalogue import points
from cged.grammar.patterns import PatternSet, list_lines, word_classes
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
def _patterns() -> PatternSet:
    return PatternSet([pattern for point in points().values() for pattern in point.make])


@cache
def _listed_words() -> frozenset[str]:
    return frozenset().union(*word_classes().values())


@cache
def _example_slips() -> dict[str, list[Slip]]:
    found = defaultdict(list)
    for point in points().values():
        for example in point.examples:
            for form in example.wrong_forms:
                rule = f"{point.id} example {example.wrong}"
                found[example.right].append(Slip(point.id, rule, example.start, example.end, form))
    return found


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
    for match in _patterns().matches(text):
        cuts = cuts or _cuts(text)
        if not cuts.issuperset(match.outer_cuts()):
            continue
        start, end = match.span
        pattern = match.pattern
        for wrong in pattern.forms:
            written = match.written(wrong)
            slip = Slip(pattern.point, f"{pattern.source} {wrong}", start, end, written)
            made.setdefault(text[:start] + written + text[end:], slip)
    for slip in _example_slips().get(text, ()):
        made[text[: slip.start] + slip.written + text[slip.end :]] = slip
    made.pop(text, None)
    return list(made.values())


def own_sentences() -> list[str]:
    """The points' examples in their right form, and correct sentences that tempt a checker."""
    return list(dict.fromkeys([*_example_slips(), *list_lines("correct_sentences.txt")]))
