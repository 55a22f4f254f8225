"""Turning sentences into exercises: mend the sentence, choose the word, put in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from random import Random
from typing import Literal, NamedTuple

from cged.grammar.catalogue import Example
from cged.grammar.dictionary import LONGEST_WORD, is_word

Task = Literal["choose", "order", "mend"]
BLANK = "＿＿＿"
_LONGEST_CHOICE = 4
_FEWEST_PIECES = 3


class Exercise(NamedTuple):
    point: str
    task: Task
    question: str
    options: tuple[str, ...]
    """What to choose from, or to put in order. An empty one means that nothing is needed."""
    example: Example
    """It holds the answer."""


def exercises(point: str, examples: Sequence[Example], random: Random) -> Iterator[Exercise]:
    """Every second one is a sentence to mend, as is any that suits no other task."""
    for number, example in enumerate(examples):
        fix = example.right[example.start : example.end]
        reordered = sorted(fix) == sorted(example.wrong_forms[0])
        task: Task = "order" if reordered else "choose"
        options = _pieces(fix, example.wrong_forms[0]) if reordered else _choices(fix, example)
        if number % 2 or not options:
            yield Exercise(point, "mend", example.wrong, (), example)
            continue
        random.shuffle(options)
        if reordered and "".join(options) == fix:
            options.append(options.pop(0))
        gapped = example.right[: example.start] + BLANK + example.right[example.end :]
        yield Exercise(point, task, gapped, tuple(options), example)


def _choices(fix: str, example: Example) -> list[str]:
    choices = list(dict.fromkeys([fix, *example.wrong_forms]))
    return choices if max(map(len, choices)) <= _LONGEST_CHOICE else []


def _pieces(fix: str, wrong: str) -> list[str]:
    """Its words, cut wherever the wrong order parts them. Two would leave nothing to work out."""
    kept = SequenceMatcher(None, fix, wrong, autojunk=False).get_matching_blocks()
    cuts = sorted({0, *(edge for block in kept for edge in (block.a, block.a + block.size))})
    pieces = [word for start, end in pairwise(cuts) for word in _words(fix[start:end])]
    return pieces if len(pieces) >= _FEWEST_PIECES else []


def _words(text: str) -> Iterator[str]:
    while text:
        length = next((n for n in range(LONGEST_WORD, 1, -1) if is_word(text[:n])), 1)
        yield text[:length]
        text = text[length:]
