"""What the English corpus formats have in common: a sentence as tokens with columns of labels."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby

from cged.annotation import Document, Mistake

NO_ERROR = "-"


@dataclass(frozen=True, slots=True)
class TokenSentence:
    id: str
    tokens: tuple[str, ...]
    incorrect: tuple[bool, ...] | None = None
    """None where the corpus says nothing about mistakes."""
    columns: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A label for each token, under names such as pos, chunk, relation and error_type."""

    def document(self) -> Document:
        """The tokens joined by single spaces, with a mistake of type E on each incorrect one."""
        mistakes, start = [], 0
        for token, incorrect in zip(self.tokens, self.incorrect or (), strict=False):
            if incorrect:
                mistakes.append(Mistake(start, start + len(token), "E"))
            start += len(token) + 1
        checked = self.incorrect is not None
        return Document(self.id, " ".join(self.tokens), tuple(mistakes), checked=checked)


def with_error_types(name: str, tokens: Iterable[str], types: Iterable[str]) -> TokenSentence:
    column = tuple(types)
    incorrect = tuple(kind != NO_ERROR for kind in column)
    return TokenSentence(name, tuple(tokens), incorrect, {"error_type": column})


def blocks(lines: Iterable[str]) -> Iterator[tuple[str, list[tuple[int, str]]]]:
    """The runs of lines between empty ones: each run's count from 1, and its numbered lines."""
    runs = groupby(enumerate(lines, 1), key=lambda numbered: bool(numbered[1].strip()))
    for count, run in enumerate((run for filled, run in runs if filled), 1):
        yield str(count), list(run)
