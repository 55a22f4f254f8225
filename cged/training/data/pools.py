"""The pools of sentences that a stage of training mixes."""

from __future__ import annotations

import random
import re
from collections.abc import Sequence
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
    """Sentences that get a new wrong character at each draw, and a long one often two."""

    def __init__(self, examples: Sequence[Example], typist: Typist) -> None:
        self.examples, self._typist = examples, typist

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        example = self._typist.miswrite(self.examples[index], rng)
        again = rng.random() < len(example.forms) / _TOKENS_FOR_A_SECOND_TYPO
        return [self._typist.miswrite(example, rng) if again else example]


class MaskedPool:
    """Correct sentences with some tokens hidden, for the character head to name."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = examples

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        forms = self.examples[index].forms
        hidden = tuple(form if rng.random() < _MASKED_SHARE else "" for form in forms)
        shown = tuple(MASK if gone else form for form, gone in zip(forms, hidden, strict=True))
        return [Example(shown, (), {MASKED: hidden})]
