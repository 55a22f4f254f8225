"""Heads that give every token a label of another kind, to shape the encoder during training."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence

from pydantic import PositiveInt
from torch import Tensor
from torch.nn import functional

from cged.text.features import Ids, Vocabularies, padded
from cged.training.examples import Example
from cged.training.heads.tagging import classifier
from cged.training.parts import Encoder, Head, Tensors

_NO_LABEL = -1


class ColumnHead(Head):
    """A hidden layer and a softmax over one of the examples' columns."""

    column: str

    @classmethod
    def count(cls, examples: Sequence[Example]) -> dict[str, Counter[str]]:
        return {cls.column: Counter(label for e in examples for label in e.column(cls.column))}

    def __init__(
        self, encoder: Encoder, vocabularies: Vocabularies, *, hidden: PositiveInt = 50
    ) -> None:
        super().__init__()
        self._labels = vocabularies[self.column]
        self.layers = classifier(encoder.size, hidden, len(self._labels))

    def targets(self, batch: Sequence[Example], inputs: Mapping[str, Ids]) -> dict[str, Ids]:
        columns = [example.column(self.column) for example in batch]
        if not any(columns):
            return {}
        rows = [
            [_NO_LABEL, *(self._labels.ids(labels) or [_NO_LABEL] * len(example.forms)), _NO_LABEL]
            for example, labels in zip(batch, columns, strict=True)
        ]
        return {"labels": padded(rows, _NO_LABEL)}

    def loss(self, states: Tensor, targets: Tensors, soft_targets: Tensors) -> Tensor:
        scores = self.layers(states).flatten(0, 1)
        return functional.cross_entropy(scores, targets["labels"].flatten(), ignore_index=_NO_LABEL)


def column_head(column: str) -> type[ColumnHead]:
    return type(f"ColumnHead[{column}]", (ColumnHead,), {"column": column})
