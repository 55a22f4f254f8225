"""Adding the marks of the catalogue's exact rules to the network's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from cged.annotation import Mistake
from cged.grammar.rules import rule_mistakes
from cged.text.paragraphs import paragraphs
from cged.text.tokens import normalise


def with_rules(text: str, mistakes: list[Mistake]) -> list[Mistake]:
    """The network's mark on or beside a rule's is most often another fix for the same mistake."""
    exact = list(_across_gaps(text))
    taken = {gap for mark in exact for gap in range(mark.start, mark.end + 1)}
    return exact + [m for m in mistakes if taken.isdisjoint(range(m.start, m.end + 1))]


def _across_gaps(text: str) -> Iterator[Mistake]:
    """Like the network, the rules see neither spaces nor the breaks of wrapped lines."""
    offsets: list[int] = []
    lines = []
    for start, end in paragraphs(text):
        kept = [start + at for at in normalise(text[start:end])[1]]
        lines.append("".join(text[at] for at in kept))
        offsets += [*kept, kept[-1] + 1 if kept else end]
    for mark in rule_mistakes("\n".join(lines)):
        start = offsets[mark.start]
        end = offsets[mark.end - 1] + 1 if mark.end > mark.start else start
        yield replace(mark, start=start, end=end)
