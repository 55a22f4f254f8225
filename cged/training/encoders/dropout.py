"""Dropout for small networks, where torch's own takes a tenth of a step on a processor."""

from __future__ import annotations

import torch
from torch import Tensor, nn


class QuickDropout(nn.Dropout):
    def forward(self, vectors: Tensor) -> Tensor:
        if not (self.training and self.p and vectors.is_cpu):
            return super().forward(vectors)
        # Uniform numbers are drawn much faster than Bernoulli ones.
        return vectors * torch.rand_like(vectors).ge_(self.p).div_(1 - self.p)
