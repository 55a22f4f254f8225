"""The pools of sentences that a stage of training mixes."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Protocol

from cged.datasets.injection import Injector, Prepared
from cged.text.sentences import TextSettings
from cged.training.examples import Example, examples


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
        # Mistakes on top of a learner's own make a new sentence that only a teacher can label.
        return [example._replace(spans=None) for example in drawn]
