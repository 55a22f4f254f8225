"""The head that predicts each token's neighbours."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from cged.errors import CgedError
from cged.text.features import PADDING, UNKNOWN, Ids, Vocabularies
from cged.training.examples import Example
from cged.training.heads.tagging import classifier
from cged.training.parts import Encoder, Head, Tensors


class LanguageModel(Head):
    """The next token from the forward state, and the previous one from the backward state."""

    def __init__(
        self,
        encoder: Encoder,
        vocabularies: Vocabularies,
        *,
        hidden: PositiveInt = 64,
        words: PositiveInt = 4000,
        sampled: NonNegativeInt = 0,
    ) -> None:
        super().__init__()
        if not encoder.directional:
            raise CgedError(
                "the language-model head needs one BiLSTM layer without bigrams: "
                "any other encoder shows it the token that it must predict"
            )
        # The softmax is most of this head's cost, so rarer words share the unknown one.
        self._words, self._sampled = min(words, len(vocabularies["tokens"])), sampled
        self.following = classifier(encoder.size // 2, hidden, self._words)
        self.preceding = classifier(encoder.size // 2, hidden, self._words)

    def targets(self, batch: Sequence[Example], inputs: Mapping[str, Ids]) -> dict[str, Ids]:
        tokens = np.where(inputs["tokens"] < self._words, inputs["tokens"], UNKNOWN)
        # The flat position of the left token of each pair of neighbours, without padding.
        rows, columns = np.nonzero(tokens[:, 1:] != PADDING)
        return {"left_neighbours": rows * tokens.shape[1] + columns, "words": tokens.ravel()}

    def predictions(self, states: Tensor, left: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
        """Scores for the right token of each pair, and for the left one.

        Only words with a finite offset are scored, and it is added to their score.
        """
        forward, backward = states.flatten(0, 1).chunk(2, -1)
        scored = offsets.isfinite()

        def scores(layers: nn.Module, inputs: Tensor) -> Tensor:
            hidden, squash, output = layers.children()
            assert isinstance(output, nn.Linear)
            bias = (output.bias + offsets)[scored]
            return functional.linear(squash(hidden(inputs)), output.weight[scored], bias)

        return scores(self.following, forward[left]), scores(self.preceding, backward[left + 1])

    def _offsets(self, words: Tensor) -> Tensor:
        """A sample of the words that the batch lacks stands for them all in the softmax's sum."""
        offsets = torch.zeros(self._words, device=words.device)
        absent = (words.bincount(minlength=self._words) == 0).nonzero()[:, 0]
        if 0 < self._sampled < len(absent):
            offsets[absent] = -torch.inf
            drawn = absent[torch.randperm(len(absent))[: self._sampled]]
            offsets[drawn] = math.log(len(absent) / self._sampled)
        return offsets

    def loss(self, states: Tensor, targets: Tensors, soft_targets: Tensors) -> Tensor:
        left, offsets = targets["left_neighbours"], self._offsets(targets["words"])
        columns = (offsets.isfinite().cumsum(0) - 1)[targets["words"]]
        following, preceding = self.predictions(states, left, offsets)
        return (
            functional.cross_entropy(following, columns[left + 1])
            + functional.cross_entropy(preceding, columns[left])
        ) / 2
