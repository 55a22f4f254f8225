"""The head that says whether a sentence holds any mistake."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from cged.text.features import PADDING, Ids, Vocabularies
from cged.training.examples import Example
from cged.training.parts import Encoder, Head, Tensors


class SentenceHead(Head):
    def __init__(
        self, encoder: Encoder, vocabularies: Vocabularies, *, hidden: PositiveInt = 64
    ) -> None:
        super().__init__()
        self.evidence = nn.Linear(encoder.size, hidden)
        self.verdict = nn.Linear(hidden, 1)

    def targets(self, batch: Sequence[Example], inputs: Mapping[str, Ids]) -> dict[str, Ids]:
        wrong = np.array([bool(example.spans) for example in batch], dtype=np.int64)
        return {"wrong": wrong, "present": np.minimum(inputs["tokens"], 1)}

    def _score(self, states: Tensor, mask: Tensor) -> Tensor:
        # One bad token is enough, so the strongest evidence counts, not the mean.
        evidence = self.evidence(states).masked_fill(~mask[..., None], -1e4).amax(1)
        score: Tensor = self.verdict(evidence)[:, 0].float()
        return score

    def loss(self, states: Tensor, targets: Tensors, soft_targets: Tensors) -> Tensor:
        wrong = targets["wrong"].float()
        if "wrong" in soft_targets:
            wrong = wrong.lerp(soft_targets["wrong"], soft_targets["share"])
        score = self._score(states, targets["present"].bool())
        total = functional.binary_cross_entropy_with_logits(score, wrong, reduction="sum")
        return total / targets["present"].sum()

    def soft_targets(self, states: Tensor, targets: Tensors) -> dict[str, Tensor]:
        return {"wrong": torch.sigmoid(self._score(states, targets["present"].bool()))}

    def outputs(self, states: Tensor, tokens: Tensor) -> dict[str, Tensor]:
        return {"sentence": self._score(states, tokens != PADDING)}
