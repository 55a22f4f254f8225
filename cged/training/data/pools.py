"""The pools of sentences that a stage of training mixes."""

from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Protocol

from cged.annotation import Mistake
from cged.datasets.injection import Injector, Prepared
from cged.text.sentences import TextSettings
from cged.text.tokens import PLACEHOLDERS
from cged.training.examples import MASK, MASKED, Example, examples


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


def masked(example: Example, share: float, rng: random.Random) -> Example:
    """Tokens in or beside a mistake stay, or it could not be seen."""
    kept = {at for span in example.spans or () for at in range(span.start - 1, span.end + 1)}
    hidden = tuple(
        form if rng.random() < share and at not in kept else ""
        for at, form in enumerate(example.forms)
    )
    shown = tuple(MASK if gone else form for form, gone in zip(example.forms, hidden, strict=True))
    return Example(shown, example.spans, {MASKED: hidden})


class PartlyCorrectedPool:
    """Learners' sentences with several mistakes, of which each draw corrects only some."""

    def __init__(self, examples: Sequence[Example]) -> None:
        self.examples = [e for e in examples if len(e.spans or ()) > 1 and _correctable(e)]

    def draw(self, index: int, rng: random.Random) -> list[Example]:
        example = self.examples[index]
        spans, correctable = example.spans or (), _correctable(example)
        fixed = rng.sample(correctable, rng.randint(1, min(len(correctable), len(spans) - 1)))
        forms, left = list(example.forms), [span for span in spans if span not in fixed]
        for span in sorted(fixed, key=lambda span: -span.start):
            answer = "" if span.type == "R" else span.suggestions[0]
            forms[span.start : span.end] = answer
            shift = len(answer) - (span.end - span.start)
            left = [s.moved(shift) if s.start > span.end else s for s in left]
        return [Example(tuple(forms), tuple(left))]


def _correctable(example: Example) -> list[Mistake]:
    """Those with a known fix that touch no other mistake."""
    spans = example.spans or ()
    return [
        span
        for span in spans
        if (span.type == "R" or (span.suggestions and not _has_placeholder(span.suggestions[0])))
        and sum(other.start <= span.end and span.start <= other.end for other in spans) == 1
    ]


def _has_placeholder(answer: str) -> bool:
    """A placeholder is one token of several letters."""
    return any(placeholder in answer for placeholder in PLACEHOLDERS)
