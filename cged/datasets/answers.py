"""Suggestions for annotated spans, read off the unit's correction."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rapidfuzz.distance import Indel

from cged.annotation import Document, Mistake, collide
from cged.text.lexicon import boundaries, dictionary
from cged.text.script import simplify

CONTEXT = 3
"""How many unchanged characters must match on either side of a run of spans."""
LONGEST_GROWTH = 10
FARTHEST_DRIFT = 20
# TOCFL corrects punctuation without marking it, so any mark matches any other.
_PUNCTUATION = re.compile(r"\W")

Answers = tuple[tuple[int, int] | None, ...]
"""For each slot its stretch of the correction, or None where two readings are as good."""


@dataclass(slots=True)
class _Slot:
    """A stretch of the text that the correction changes: one span, or several that overlap."""

    start: int
    end: int
    mistakes: list[Mistake]

    @property
    def only(self) -> Mistake | None:
        first = self.mistakes[0]
        wide_gap = first.type == "M" and first.end > first.start
        return first if len(self.mistakes) == 1 and not wide_gap else None


def with_answers(document: Document) -> Document:
    """Give each span its suggestion where the correction shows it beyond doubt.

    The spans stay as they are, and so does any suggestion that they already have.
    """
    found: dict[Mistake, str] = {m: "" for m in document.mistakes if m.type == "R"}
    if document.text and document.corrections and len(found) < len(document.mistakes):
        correction = document.corrections[0]
        reader = _Reader(simplify(document.text), simplify(correction))
        for run in _runs(_slots(document.mistakes, len(document.text))):
            for slot, answer in zip(run, reader.answers(run), strict=False):
                if slot.only and answer:
                    found[slot.only] = correction[answer[0] : answer[1]]
    mistakes = tuple(
        replace(m, suggestions=(found[m],)) if m in found and not m.suggestions else m
        for m in document.mistakes
    )
    return replace(document, mistakes=mistakes)


def _slots(mistakes: tuple[Mistake, ...], length: int) -> list[_Slot]:
    slots: list[_Slot] = []
    for mistake in dict.fromkeys(mistakes):
        if mistake.end > length:
            continue
        if slots and any(collide(mistake, other) for other in slots[-1].mistakes):
            slots[-1].mistakes.append(mistake)
            slots[-1].end = max(slots[-1].end, mistake.end)
        else:
            slots.append(_Slot(mistake.start, mistake.end, [mistake]))
    return slots


def _runs(slots: list[_Slot]) -> Iterator[list[_Slot]]:
    """Slots too close together to be placed apart."""
    breaks = [i for i in range(1, len(slots)) if slots[i].start - slots[i - 1].end >= CONTEXT]
    for first, last in pairwise([0, *breaks, len(slots)]):
        if first < last:
            yield slots[first:last]


class _Reader:
    def __init__(self, text: str, correction: str) -> None:
        self.text, self.correction = (
            _PUNCTUATION.sub("，", text),
            _PUNCTUATION.sub("，", correction),
        )
        self.cuts = set(boundaries(correction))
        self.blocks = Indel.opcodes(self.text, self.correction).as_matching_blocks()

    def answers(self, run: list[_Slot]) -> Answers:
        """The cheapest way to match the run and its context in the correction; () if none."""
        readings = {at: (cost, ()) for at, cost in self._openings(run[0].start)}
        paths: dict[int, tuple[int, Answers]] = dict(readings)
        stops = [slot.start for slot in run[1:]] + [run[-1].end + CONTEXT]
        for slot, stop in zip(run, stops, strict=True):
            kept = self.text[slot.end : stop]
            longer: dict[int, tuple[int, Answers]] = {}
            for at, (cost, answers) in paths.items():
                for end, extra in self._fillings(slot, at):
                    if self.correction.startswith(kept, end):
                        _keep(longer, end + len(kept), cost + extra, (*answers, (at, end)))
            paths = longer
        final: dict[int, tuple[int, Answers]] = {}
        for at, (cost, answers) in paths.items():
            if run[-1].end < len(self.text) or not self.correction[at : at + 1].isalnum():
                after = self._agreement(range(stops[-1], len(self.text)), at, 1)
                _keep(final, 0, cost - after, answers)
        return final[0][1] if final else ()

    def _openings(self, start: int) -> Iterator[tuple[int, int]]:
        """Where the run may begin in the correction, and at what cost."""
        context = self.text[max(0, start - CONTEXT) : start]
        block = max((b for b in self.blocks if b.a <= start), default=None, key=lambda b: b.a)
        expected = block.b + min(start - block.a, block.size) if block else 0
        for at in range(max(0, expected - FARTHEST_DRIFT), expected + FARTHEST_DRIFT):
            if at > len(self.correction) or not self.correction.endswith(context, 0, at):
                continue
            if start or not self.correction[max(0, at - 1) : at].isalnum():
                before = self._agreement(range(start - CONTEXT - 1, -1, -1), at - CONTEXT - 1, -1)
                yield at, abs(at - expected) - before

    def _agreement(self, offsets: range, at: int, way: int) -> int:
        """A bonus for context that goes on matching, which settles repeated phrases."""
        bonus = 0
        for offset in offsets[: 2 * CONTEXT]:
            if not 0 <= at < len(self.correction) or self.text[offset] != self.correction[at]:
                break
            bonus, at = bonus + 2, at + way
        return bonus

    def _fillings(self, slot: _Slot, at: int) -> Iterator[tuple[int, int]]:
        """Where the slot's answer may end, and at what cost."""
        old = self.text[slot.start : slot.end]
        kind = slot.only.type if slot.only else None
        for end in range(at, min(at + len(old) + LONGEST_GROWTH, len(self.correction)) + 1):
            new = self.correction[at:end]
            if kind is None:
                yield end, abs(len(new) - len(old))
            elif kind == "R":
                yield end, 0
                return
            elif kind == "W":
                if len(new) == len(old) and new != old and sorted(new) == sorted(old):
                    yield end, 0
            elif new and new != old and (new.isalnum() or not (old or "x").isalnum()):
                odd = 3 * (end not in self.cuts) + 2 * (new not in dictionary())
                yield end, odd + abs(len(new) - len(old)) - 3 * len(set(old) & set(new))


def _keep(paths: dict[int, tuple[int, Answers]], at: int, cost: int, answers: Answers) -> None:
    if at not in paths or cost < paths[at][0]:
        paths[at] = (cost, answers)
    elif cost == paths[at][0]:
        agreed = zip(answers, paths[at][1], strict=True)
        paths[at] = (cost, tuple(one if one == other else None for one, other in agreed))
