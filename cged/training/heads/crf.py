"""pytorch-crf's layer, with a loss that takes soft labels and needs no loop over tokens."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import torch
import torchcrf
from torch import Tensor
from torch.nn import functional

from cged.text.tags import may_follow

_IMPOSSIBLE = -1e4


class Labelling(NamedTuple):
    """A distribution over tag sequences, as far as a linear chain can tell them apart."""

    tags: Tensor  # [batch, positions, labels], zero on padding
    moves: Tensor  # [batch, labels, labels], expected counts

    @classmethod
    def certain(cls, tags: Tensor, mask: Tensor, label_count: int) -> Labelling:
        one_hot = (tags[..., None] == torch.arange(label_count, device=tags.device)) & mask[
            ..., None
        ]
        return cls(one_hot.float(), one_hot[:, :-1].float().mT @ one_hot[:, 1:].float())

    def mixed(self, other: Labelling, share: Tensor | float) -> Labelling:
        return Labelling(self.tags.lerp(other.tags, share), self.moves.lerp(other.moves, share))


class Crf(torchcrf.CRF):
    """A step for each token leaves a GPU idle, so the partition function is a tree of products."""

    def __init__(self, labels: Sequence[str]) -> None:
        super().__init__(len(labels), batch_first=True)
        legal = torch.tensor([[may_follow(first, second) for second in labels] for first in labels])
        with torch.no_grad():
            self.transitions.masked_fill_(~legal, _IMPOSSIBLE)
            self.start_transitions.masked_fill_(~legal[0], _IMPOSSIBLE)

    def cross_entropy(self, emissions: Tensor, labelling: Labelling, mask: Tensor) -> Tensor:
        """Summed over the batch. For certain tags it is pytorch-crf's negative log-likelihood."""
        last = mask & ~functional.pad(mask[:, 1:], (0, 1))
        expected = (
            (labelling.tags * (emissions + last[..., None] * self.end_transitions)).sum()
            + (labelling.tags[:, 0] * self.start_transitions).sum()
            + (labelling.moves * self.transitions).sum()
        )
        total: Tensor = self._log_partition(emissions, self.transitions[None], mask).sum()
        return total - expected  # type: ignore[no-any-return]

    def posterior(self, emissions: Tensor, mask: Tensor) -> Labelling:
        """The marginals are the gradient of the log partition function."""
        with torch.enable_grad():
            emissions = emissions.detach().requires_grad_()
            moves = self.transitions.detach().repeat(len(emissions), 1, 1).requires_grad_()
            total = self._log_partition(emissions, moves, mask).sum()
            return Labelling(*torch.autograd.grad(total, (emissions, moves)))

    def _log_partition(self, emissions: Tensor, moves: Tensor, mask: Tensor) -> Tensor:
        batch, positions, labels = emissions.shape
        stay = (1 - torch.eye(labels, device=emissions.device)) * _IMPOSSIBLE
        steps = moves[:, None] + emissions[:, 1:, None]  # [batch, positions - 1, from, to]
        steps = torch.where(mask[:, 1:, None, None], steps, stay)
        filler = stay.expand(batch, 1, labels, labels)
        for _ in range(max(positions - 2, 0).bit_length()):
            if steps.shape[1] % 2:
                steps = torch.cat([steps, filler], 1)
            left, right = steps.unflatten(1, (-1, 2)).unbind(2)
            steps = (left[..., None] + right[..., None, :, :]).logsumexp(-2)
        whole = steps[:, 0] if positions > 1 else stay
        first = self.start_transitions + emissions[:, 0]
        return (first[..., None] + whole + self.end_transitions).logsumexp((1, 2))  # type: ignore[no-any-return]
