"""Choosing among a sentence's fixes: which become marks, and which of those are sure."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from cged.annotation import SURE_CONFIDENCE
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.folder import OperatingPoint
from cged.diagnosis.spans.candidates import clash
from cged.diagnosis.suggestions.answers import MOST

_LIKELY = 0.5
_WORTH_A_LOOK = 0.05
"""A runner-up with less than this share of the best one's chance is only noise to a teacher."""
_FARTHEST_MOVE = 12


class Mark(NamedTuple):
    fixes: list[Fix]
    """Of one span, the best first."""
    sure: bool = False

    @property
    def best(self) -> Fix:
        return self.fixes[0]

    @property
    def likely(self) -> int:
        return 1 + sum(_reaches(fix, _LIKELY) for fix in self.fixes[1:])


class Wanted(NamedTuple):
    """Which marks to give, in place of the usual ones. It has no say in which are sure."""

    min_confidence: float | None = None
    for_correction: bool = False

    def has(self, fix: Fix, point: OperatingPoint) -> bool:
        if self.min_confidence is not None:
            return fix.confidence >= self.min_confidence
        if self.for_correction and point.correcting_threshold is not None:
            return _reaches(fix, point.correcting_threshold)
        return is_shown(fix, point)


def choose(fixes: Sequence[Fix], point: OperatingPoint, wanted: Wanted) -> list[Mark]:
    usual = [fix for fix in fixes if is_shown(fix, point)]
    asked = [] if wanted == Wanted() else [fix for fix in fixes if wanted.has(fix, point)]
    if not (usual or asked):
        return []
    # A span of less merit than all of these cannot keep one of them out.
    return decide(contenders(fixes, min(map(_merit, usual + asked))), point, wanted)


def decide(contending: Sequence[Mark], point: OperatingPoint, wanted: Wanted) -> list[Mark]:
    usual = [mark.best for mark in contending if is_shown(mark.best, point)]
    sure = {fix for fix in usual if _is_sure(fix, point)}
    if sure and point.sure_threshold is not None:
        # Half a fix would make the sentence worse.
        linked = [pair for pair in combinations(usual, 2) if _are_one_fix(*pair)]
        for pair in linked * len(linked):
            if not sure.issuperset(pair):
                sure.difference_update(pair)
    marks = [Mark(m.fixes, m.best in sure) for m in contending if wanted.has(m.best, point)]
    untuned = wanted == Wanted(for_correction=True) and point.correcting_threshold is None
    return [mark for mark in marks if mark.sure] if untuned else marks


def contenders(fixes: Sequence[Fix], least_merit: float = -math.inf) -> list[Mark]:
    """The best spans that do not clash, whatever the thresholds."""
    by_span: dict[tuple[object, ...], list[Fix]] = defaultdict(list)
    for fix in sorted(fixes, key=lambda fix: -(fix.helps or 0.0)):
        by_span[fix.span[:3]].append(fix)
    groups = [group for group in by_span.values() if _merit(group[0]) >= least_merit]
    kept: list[Mark] = []
    for best, *others in sorted(groups, key=lambda group: -_merit(group[0])):
        if not any(_exclude_each_other(best, mark.best) for mark in kept):
            least = _WORTH_A_LOOK * (best.helps or 0.0)
            kept.append(Mark([best, *(f for f in others if (f.helps or 0.0) >= least)][:MOST]))
    return kept


def is_shown(fix: Fix, point: OperatingPoint) -> bool:
    passes = point.passes(fix.span.type, standing(fix, point), fix.span.sentence_probability)
    return passes or is_helpful(fix, point)


def is_helpful(fix: Fix, point: OperatingPoint) -> bool:
    return _reaches(fix, point.helpful_threshold)


def standing(fix: Fix, point: OperatingPoint) -> float:
    """What is held against its type's threshold.

    Confidence is fitted to handwritten essays, which have few of the wrong characters of typing.
    """
    return 1.0 if fix.likeness and _reaches(fix, point.miswriting_threshold) else fix.confidence


def _reaches(fix: Fix, chance_of_helping: float | None) -> bool:
    return chance_of_helping is not None and (fix.helps or 0.0) >= chance_of_helping


def _merit(fix: Fix) -> float:
    return fix.confidence + 2 * (fix.helps or 0.0)


def _is_sure(fix: Fix, point: OperatingPoint) -> bool:
    if point.sure_threshold is None:
        return fix.confidence >= SURE_CONFIDENCE
    return _reaches(fix, point.sure_threshold)


def _exclude_each_other(one: Fix, other: Fix) -> bool:
    if one.helps is not None and one.suggests and one.fixed == other.fixed:
        return True
    return clash(one.span, other.span, one.reading.sentence.tokens.forms)


def _are_one_fix(one: Fix, other: Fix) -> bool:
    """Whether they touch, or one puts in what the other takes out."""
    first, second = sorted((one, other), key=lambda fix: (fix.start, fix.removed, fix.added))
    gap = second.start - first.end
    if gap <= 0:
        return True
    moved = (set(first.removed) - set(first.added)) & (set(second.added) - set(second.removed))
    moved |= (set(second.removed) - set(second.added)) & (set(first.added) - set(first.removed))
    return bool(moved) and gap <= _FARTHEST_MOVE
