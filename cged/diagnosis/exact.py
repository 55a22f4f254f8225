"""Adding the marks of the catalogue's exact rules to the network's."""

from __future__ import annotations

from dataclasses import replace

from cged.annotation import Mistake
from cged.grammar.rules import rule_mistakes
from cged.text.paragraphs import paragraphs
from cged.text.tokens import visible


def with_rules(text: str, mistakes: list[Mistake]) -> list[Mistake]:
    """The network's mark on or beside a rule's is most often another fix for the same mistake."""
    seen, offsets = _without_gaps(text)
    exact: list[Mistake] = []
    taken: set[int] = set()
    for mark in rule_mistakes(seen):
        start = offsets[mark.start]
        end = offsets[mark.end - 1] + 1 if mark.end > mark.start else start
        exact.append(replace(mark, start=start, end=end))
        taken.update(range(offsets[mark.start - 1] + 1 if mark.start else 0, offsets[mark.end] + 1))
    return exact + [m for m in mistakes if taken.isdisjoint(range(m.start, m.end + 1))]


def _without_gaps(text: str) -> tuple[str, list[int]]:
    """With each character's offset. Like the network, the rules see no spaces or wrapping."""
    offsets: list[int] = []
    lines = []
    for start, end in paragraphs(text):
        line, kept = visible(text[start:end], start)
        lines.append(line)
        offsets += [*kept, kept[-1] + 1 if kept else end]
    return "\n".join(lines), offsets
