"""The head that says which order to write in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from cged.annotation import Mistake
from cged.text.features import Ids, Vocabularies
from cged.training.examples import Example
from cged.training.parts import Encoder, Head, Tensors


class OrderHead(Head):
    """Most word-order mistakes are two neighbouring parts swapped: this finds where they meet."""

    needs_suggestions = True

    def __init__(self, encoder: Encoder, vocabularies: Vocabularies) -> None:
        super().__init__()
        self.score = nn.Linear(encoder.size, 1)

    def targets(self, batch: Sequence[Example], inputs: Mapping[str, Ids]) -> dict[str, Ids]:
        rows = [
            (row, span.start, span.end, _pivot(example, span))
            for row, example in enumerate(batch)
            for span in example.spans or ()
            if span.type == "W" and span.suggestions
        ]
        return {"swaps": np.array(rows)} if rows else {}

    def loss(self, states: Tensor, targets: Tensors, soft_targets: Tensors) -> Tensor:
        rows, first, end, pivots = targets["swaps"].unbind(1)
        scores = self.score(states[:, 1:])[rows, :, 0].float()
        positions = torch.arange(scores.shape[1], device=scores.device)
        outside = (positions < first[:, None]) | (positions >= end[:, None])
        total = functional.cross_entropy(scores.masked_fill(outside, -1e4), pivots, reduction="sum")
        return total / states.shape[:2].numel()

    def outputs(self, states: Tensor, tokens: Tensor) -> dict[str, Tensor]:
        return {"pivots": self.score(states[:, 1:])[..., 0].float()}


def _pivot(example: Example, span: Mistake) -> int:
    """The token that should come first, or the span's own first where no swap gives the answer."""
    forms = example.forms[span.start : span.end]
    swaps = (i for i in range(len(forms)) if "".join(forms[i:] + forms[:i]) == span.suggestions[0])
    return span.start + next(swaps, 0)
