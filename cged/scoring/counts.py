"""What one unit contributes to a score. Every figure is a sum of these."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence, Set
from dataclasses import dataclass

from cged.annotation import CHINESE_TYPES, Document, Mistake
from cged.formats.cged_units import answers

CHINESE_LEVELS = ("detection", "identification", "position", "correction")
LEVELS = (*CHINESE_LEVELS, "token")
VERDICT_COLUMNS = ("correct_units", "false_positives", "answered_correct")
COUNTED = ("tp", "predicted", "gold")


def columns_of(*groups: str) -> tuple[str, ...]:
    return tuple(f"{group}.{count}" for group in groups for count in COUNTED)


COLUMNS = VERDICT_COLUMNS + columns_of(*LEVELS, *CHINESE_TYPES)


def ratio(part: float, whole: float) -> float:
    return part / whole if whole else 0.0


@dataclass(frozen=True, slots=True)
class Counts:
    """Items that were found rightly, found at all, and there to find."""

    tp: int
    predicted: int
    gold: int

    @property
    def precision(self) -> float:
        return ratio(self.tp, self.predicted)

    @property
    def recall(self) -> float:
        return ratio(self.tp, self.gold)

    @property
    def f1(self) -> float:
        return ratio(2 * self.tp, self.predicted + self.gold)

    @property
    def f05(self) -> float:
        return ratio(1.25 * self.tp, self.predicted + 0.25 * self.gold)


def count_unit(gold: Document, found: Document, *, top: int | None, tokens: bool) -> list[int]:
    """One row of COLUMNS. A side that lacks the unit passes a document with no verdict."""
    wanted = [mistake for mistake in gold.mistakes if not mistake.from_rule]
    given = [mistake for mistake in found.mistakes if not mistake.from_rule]
    is_correct = gold.checked and not wanted
    said_correct = found.checked and not given
    row = [int(is_correct), int(is_correct and not said_correct), int(said_correct)]
    text = (gold.text or found.text or "") if tokens else ""
    for right, guess in zip(_items(wanted, text, None), _items(given, text, top), strict=True):
        row += [len(right & guess), len(guess), len(right)]
    return row


def _items(mistakes: Sequence[Mistake], text: str, top: int | None) -> list[Set[object]]:
    """The sets that are compared: one for each level, then the positions of each type."""
    spans = {(m.start, m.end, m.type) for m in mistakes}
    return [
        {True for _ in mistakes},
        {m.type for m in mistakes},
        spans,
        {(m.start, m.end, m.type, answer) for m in mistakes for answer in answers(m, top)},
        _tokens(mistakes, text),
        *({span for span in spans if span[2] == kind} for kind in CHINESE_TYPES),
    ]


def _tokens(mistakes: Sequence[Mistake], text: str) -> set[int]:
    """The numbers of the tokens that are marked. A gap marks the token after it."""
    spans = [token.span() for token in re.finditer(r"[^ ]+", text)]
    if not spans:
        return set()
    starts, ends = zip(*spans, strict=True)
    marked: set[int] = set()
    for mistake in mistakes:
        first = min(bisect_right(ends, mistake.start), len(spans) - 1)
        marked.update(range(first, max(first + 1, bisect_left(starts, mistake.end))))
    return marked
