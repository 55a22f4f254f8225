"""The character head in int8, scoring every character only where the written one is in doubt."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from cged.text.features import RESERVED, UNKNOWN
from cged.training.export.products import Grid, Product
from cged.training.heads.character import LIKELIEST, CharacterHead
from cged.training.parts import Head

_COMMONEST = 512
_CLEAR_LEAD = 7.0
"""A written character whose score leads the commonest by this much is taken as right."""
_RULED_OUT = -30.0


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], len(weight), device="meta")
    linear.weight, linear.bias = nn.Parameter(weight), nn.Parameter(bias)
    return linear


class DoubtingHead(Head):
    centre: Tensor
    density: Tensor
    bonuses: Tensor
    alike: Tensor
    likeness: Tensor

    def __init__(self, head: CharacterHead, embedding: nn.Embedding, grid: Grid) -> None:
        """`grid` is for what the head's norm gives."""
        super().__init__()
        self.dense, self.norm, self.bias = head.dense, head.norm, head.bias
        self._embedding = (embedding,)  # a tuple, so that only the encoder owns it
        self._common = min(_COMMONEST, len(self.bias))
        self.common, self.every = (
            Product([_linear(embedding.weight[:count], self.bias[:count])], grid, 0.0)
            for count in (self._common, None)
        )
        self.register_buffer("centre", grid.centre)
        self.register_buffer("density", 1 / grid.spacing)
        self.register_buffer("bonuses", head.bonus_of_likeness())
        self.register_buffer("alike", head.alike)
        self.register_buffer("likeness", head.likeness)

    def _lead(self, vectors: Tensor, levels: Tensor, written: Tensor) -> Tensor:
        own = (vectors * self._embedding[0](written)).sum(1) + self.bias[written]
        # A rarer character strikes out padding, which is never a rival.
        itself = (written * (written < self._common))[:, None]
        lead: Tensor = own - self.common(levels).scatter(1, itself, -1e4).amax(1)
        return lead

    def outputs(self, states: Tensor, tokens: Tensor) -> dict[str, Tensor]:
        """As the character head's. Where there is no doubt, it offers only what is written."""
        shape, written = tokens[:, 1:].shape, tokens[:, 1:].flatten()
        vectors = self.norm(functional.gelu(self.dense(states[:, 1:]))).flatten(0, 1)
        levels = (vectors - self.centre) * self.density
        lead = self._lead(vectors, levels, written)
        # An unknown character counts, but padding and </s> do not.
        is_token = (written >= len(RESERVED)) | (written == UNKNOWN)
        doubted = ((lead < _CLEAR_LEAD) & is_token).long()
        # The first row stands for all that are not doubted, so that no product is ever empty.
        rows = functional.pad(doubted.nonzero()[:, 0], (1, 0))
        asked = written[rows]
        scores = self.every(levels.index_select(0, rows)).scatter_add(
            1, self.alike[asked].long(), self.bonuses[self.likeness[asked].long()]
        )
        count = min(LIKELIEST, len(self.bias))
        best, ids = scores.log_softmax(1).topk(count)
        row_of, in_doubt = doubted.cumsum(0) * doubted, doubted[:, None].bool()
        first = (torch.arange(count) == 0).long()
        ids = torch.where(in_doubt, ids[row_of], written[:, None] * first)
        best = torch.where(in_doubt, best[row_of], _RULED_OUT * (1 - first).float())
        return {"characters": ids.view(*shape, count), "character_scores": best.view(*shape, count)}
