"""The head that predicts each token's neighbours."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
from pydantic import PositiveInt
from torch import Tensor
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
    ) -> None:
        super().__init__()
        if not encoder.directional:
            raise CgedError(
                "the language-model head needs one BiLSTM layer without bigrams: "
                "any other encoder shows it the token that it must predict"
            )
        # The softmax is most of this head's cost, so rarer words share the unknown one.
        self._words = min(words, len(vocabularies["tokens"]))
        self.following = classifier(encoder.size // 2, hidden, self._words)
        self.preceding = classifier(encoder.size // 2, hidden, self._words)

    def targets(self, batch: Sequence[Example], inputs: Mapping[str, Ids]) -> dict[str, Ids]:
        tokens = np.where(inputs["tokens"] < self._words, inputs["tokens"], UNKNOWN)
        # The flat position of the left token of each pair of neighbours, without padding.
        rows, columns = np.nonzero(tokens[:, 1:] != PADDING)
        return {"left_neighbours": rows * tokens.shape[1] + columns, "words": tokens.ravel()}

    def predictions(self, states: Tensor, left: Tensor) -> tuple[Tensor, Tensor]:
        """Scores for the right token of each pair, and for the left one."""
        forward, backward = states.flatten(0, 1).chunk(2, -1)
        return self.following(forward[left]), self.preceding(backward[left + 1])

    def loss(self, states: Tensor, targets: Tensors, teaching: Tensors) -> Tensor:
        left, words = targets["left_neighbours"], targets["words"]
        following, preceding = self.predictions(states, left)
        return (
            functional.cross_entropy(following, words[left + 1])
            + functional.cross_entropy(preceding, words[left])
        ) / 2
