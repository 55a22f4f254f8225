"""The pools of sentences that a stage of training mixes."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from cged.annotation import Document, Mistake
from cged.datasets.injection import Injector, Prepared
from cged.text.sentences import TextSettings
from cged.training.data.typos import Typist
from cged.training.examples import MASK, MASKED, Example, examples

# Verbs and adjectives may be doubled on purpose, so only these are. 受不了了 is right as well.
_NEVER_DOUBLED = re.compile(
    "[我你他她]们|因为|所以|但是|可以|应该|如果|已经|喜欢|(?<![不得])了|[的是在很我你他她和都也就把被这吗]"
)
_MASKED_SHARE = 0.15
_TOKENS_FOR_A_SECOND_TYPO = 60


class Pool(Protocol):
    @property
    def examples(self) -> Sequence[Example]: ...

    def draw(self, index: int, rng: random.Random) -> list[Example]: ...


class FixedPool:
    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        return [self.examples[index]]


class InjectedPool:
    """Sentences that get new mistakes each time that they are drawn."""

    def __init__(self, examples: Sequence[Example], injector: Injector, text: TextSettings) -> None:
        self.examples, self.injector, self._text = examples, injector, text
        self.prepared: dict[int, Prepared] = {}

    def prepare(self, index: int) -> Prepared:
        if index not in self.prepared:
            self.prepared[index] = self.injector.prepare(self.examples[index].text)
        return self.prepared[index]

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        drawn = list(examples(self.injector.inject(self.prepare(index), rng), self._text))
        if self.examples[index].spans == ():
            return drawn
        # Mistakes on top of a learner's own make a new sentence that only a model can label.
        return [example._replace(spans=None) for example in drawn]


class RepeatedPool:
    """Correct sentences with a word typed twice: a slip that handwritten corpora barely have."""

    def __init__(self, correct: Sequence[Example], text: TextSettings) -> None:
        self.examples = [example for example in correct if _NEVER_DOUBLED.search(example.text)]
        self._text = text

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        text = self.examples[index].text
        word = rng.choice(list(_NEVER_DOUBLED.finditer(text)))
        copy = Mistake(word.end(), word.end() + len(word[0]), "R", suggestions=("",))
        doubled = text[: word.end()] + text[word.start() :]
        return list(examples(Document("repeated", doubled, (copy,)), self._text))


class TypoPool:
    """Another pool's sentences with a new wrong character at each draw; a long one often two."""

    def __init__(self, pool: Pool, typist: Typist) -> None:
        self.examples, self._pool, self._typist = pool.examples, pool, typist

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        return [self._mistyped(example, rng) for example in self._pool.draw(index, rng)]

    def _mistyped(self, example: Example, rng: random.Random) -> Example:
        example = self._typist.miswrite(example, rng)
        again = rng.random() < len(example.forms) / _TOKENS_FOR_A_SECOND_TYPO
        return self._typist.miswrite(example, rng) if again else example


class MaskedPool:
    """Correct sentences with some tokens hidden, for the character head to name."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        return [masked(self.examples[index], _MASKED_SHARE, rng)]


def masked(example: Example, share: float, rng: random.Random) -> Example:
    """Tokens in or beside a mistake stay, or it could not be seen."""
    if example.column(MASKED):
        return example
    kept = {at for span in example.spans or () for at in range(span.start - 1, span.end + 1)}
    hidden = tuple(
        form if rng.random() < share and at not in kept else ""
        for at, form in enumerate(example.forms)
    )
    shown = tuple(MASK if gone else form for form, gone in zip(example.forms, hidden, strict=True))
    return Example(shown, example.spans, {MASKED: hidden})


class PartlyCorrectedPool:
    """Learners' sentences with several mistakes, of which each draw mends some and leaves some."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = [e for e in examples if len(e.spans or ()) > 1 and _mendable(e)]

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        example = self.examples[index]
        spans, mendable = example.spans or (), _mendable(example)
        mended = rng.sample(mendable, rng.randint(1, min(len(mendable), len(spans) - 1)))
        forms, left = list(example.forms), [span for span in spans if span not in mended]
        for span in sorted(mended, key=lambda span: -span.start):
            answer = "" if span.type == "R" else span.suggestions[0]
            forms[span.start : span.end] = answer
            shift = len(answer) - (span.end - span.start)
            left = [
                replace(s, start=s.start + shift, end=s.end + shift) if s.start > span.end else s
                for s in left
            ]
        return [Example(tuple(forms), tuple(left))]


def _mendable(example: Example) -> list[Mistake]:
    """Those with a known fix that touch no other mistake."""
    spans = example.spans or ()
    return [
        span
        for span in spans
        # A placeholder is one token of several letters.
        if (span.type == "R" or (span.suggestions and "<" not in span.suggestions[0]))
        and sum(other.start <= span.end and span.start <= other.end for other in spans) == 1
    ]
