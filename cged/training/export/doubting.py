"""The character head in int8, scoring every character only where the written one is in doubt."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional

from cged.text.features import RESERVED, UNKNOWN
from cged.training.export.matmul import Grid, MatMul
from cged.training.heads.character import LIKELIEST, CharacterHead
from cged.training.parts import Encoder, Head

_COMMONEST = 512
_CLEAR_MARGIN, _CLEAR_MARGIN_OF_TRANSFORMER = 4.5, 8.0
"""A written character whose score leads the commonest by this much is taken as right.

Beside a transformer, doubt is rarer and costs a smaller share of the time.
"""
_RULED_OUT, _NEVER = -30.0, -1e4
_GROUP = 32


def _scoring(vectors: Tensor, bias: Tensor, grid: Grid) -> MatMul:
    """Its outputs fill whole groups."""
    spare, linear = -len(bias) % _GROUP, nn.Linear(1, 1, device="meta")
    linear.weight = nn.Parameter(functional.pad(vectors, (0, 0, 0, spare)))
    linear.bias = nn.Parameter(functional.pad(bias, (0, spare), value=_NEVER))
    return MatMul([linear], grid, 0.0)


def _best(scores: Tensor, width: int, count: int) -> tuple[Tensor, Tensor]:
    """As `topk`, in half the time: the best lie in the groups that have the best maxima."""
    groups, kept = width // _GROUP, min(count, width // _GROUP)
    grouped = scores.view(-1, groups, _GROUP)
    chosen = grouped.amax(2).topk(kept, sorted=False).indices
    rows = chosen + groups * torch.arange(scores.shape[0])[:, None]
    best, at = torch.embedding(scores.view(-1, _GROUP), rows).flatten(1).topk(count)
    nth = at // _GROUP
    return best, (chosen.gather(1, nth) - nth) * _GROUP + at


class DoubtingHead(Head):
    centre: Tensor
    density: Tensor
    bonuses: Tensor
    alike: Tensor
    likeness: Tensor

    def __init__(self, head: CharacterHead, encoder: Encoder, grid: Grid) -> None:
        """`grid` is for what the head's norm gives."""
        super().__init__()
        self.dense, self.norm, self.bias = head.dense, head.norm, head.bias
        embedding = encoder.embedding
        self._clear_margin = _CLEAR_MARGIN_OF_TRANSFORMER if encoder.transformer else _CLEAR_MARGIN
        self._embedding = (embedding,)  # a tuple, so that only the encoder owns it
        self._common = min(_COMMONEST, len(self.bias))
        self.common, self.every = (
            _scoring(embedding.weight[:count], self.bias[:count], grid)
            for count in (self._common, None)
        )
        self._width = len(self.every.bias)
        self.register_buffer("centre", grid.centre)
        self.register_buffer("density", 1 / grid.spacing)
        self.register_buffer("bonuses", head.confusion_bonuses())
        self.register_buffer("alike", head.alike)
        self.register_buffer("likeness", head.likeness)

    def _margin(self, vectors: Tensor, levels: Tensor, written: Tensor) -> Tensor:
        own = (vectors * self._embedding[0](written)).sum(1) + self.bias[written]
        # A rarer character strikes out padding, which is never a candidate.
        itself = (written * (written < self._common))[:, None]
        margin: Tensor = own - self.common(levels).scatter(1, itself, _NEVER).amax(1)
        return margin

    def outputs(self, states: Tensor, tokens: Tensor) -> dict[str, Tensor]:
        """As the character head's. Where there is no doubt, it gives only what is written."""
        shape, written = tokens[:, 1:].shape, tokens[:, 1:].flatten()
        vectors = self.norm(functional.gelu(self.dense(states[:, 1:]))).flatten(0, 1)
        levels = (vectors - self.centre) * self.density
        margin = self._margin(vectors, levels, written)
        # An unknown character counts, but padding and </s> do not.
        is_token = (written >= len(RESERVED)) | (written == UNKNOWN)
        doubted = ((margin < self._clear_margin) & is_token).long()
        # The first row stands for all that are not doubted, so that no matmul is ever empty.
        rows = functional.pad(doubted.nonzero()[:, 0], (1, 0))
        asked = written[rows]
        scores = self.every(levels.index_select(0, rows)).scatter_add(
            1, self.alike[asked].long(), self.bonuses[self.likeness[asked].long()]
        )
        count = min(LIKELIEST, len(self.bias))
        best, ids = _best(scores.log_softmax(1), self._width, count)
        row_of, in_doubt = doubted.cumsum(0) * doubted, doubted[:, None].bool()
        first = (torch.arange(count) == 0).long()
        ids = torch.where(in_doubt, ids[row_of], written[:, None] * first)
        best = torch.where(in_doubt, best[row_of], _RULED_OUT * (1 - first).float())
        return {"characters": ids.view(*shape, count), "character_scores": best.view(*shape, count)}
