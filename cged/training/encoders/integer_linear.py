"""Linear layers that train about twice as fast on a processor with 8-bit dot products.

The output and the input's gradient are multiplied in int8, with a scale for each row. The weights'
gradient is estimated without bias from a sample of the tokens: most have next to no loss.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor, nn

_SAMPLED_SHARE = 0.35
_TINY = 1e-20


def _peaks(values: Tensor, axis: int) -> Tensor:
    """The greatest magnitudes. As integers they have the same order, and compare twice as fast."""
    return values.abs().view(torch.int16).amax(axis, True).view(torch.bfloat16)


def _in_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    """Integers, and their scales of [rows, 1]. It overwrites `rows`."""
    scale = _peaks(rows, 1).clamp_(min=_TINY).div_(126)
    return rows.div_(scale).round_().to(torch.int8), scale


class _MatMul(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, inputs: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        # A few channels are huge; the square root shares that between inputs and weights.
        stretch = _peaks(inputs, 0).float().clamp_(min=1).sqrt_().to(inputs.dtype)
        rows, row_scale = _in_int8(inputs / stretch)
        columns, column_scale = _in_int8(weight.to(inputs.dtype) * stretch)
        context.save_for_backward(inputs, columns, column_scale.T, stretch)
        sums = torch._int_mm(rows, columns.T).to(inputs.dtype).mul_(row_scale)
        return torch.addcmul(bias.to(inputs.dtype), sums, column_scale.T, out=sums)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        inputs, columns, column_scale, stretch = context.saved_tensors
        rows, row_scale = _in_int8(gradient * column_scale)
        to_inputs = torch._int_mm(rows, columns).to(inputs.dtype).mul_(row_scale).div_(stretch)
        if not context.needs_input_grad[1]:
            return to_inputs, None, None
        kept, chances = _sample(torch.linalg.vector_norm(gradient, dim=1).float())
        weighted = gradient[kept].div_(chances[:, None].to(gradient.dtype))
        return to_inputs, weighted.T @ inputs[kept], weighted.sum(0)


def _sample(sizes: Tensor) -> tuple[Tensor, Tensor]:
    """Rows drawn by priority sampling (Duffield, Lund and Thorup 2007), and each one's chance."""
    # In a few sizes only, since the kernel is compiled anew for each.
    count = 64 * max(round(_SAMPLED_SHARE * len(sizes) / 64), 1)
    if count >= len(sizes):
        return torch.arange(len(sizes)), torch.ones_like(sizes)
    sizes = sizes + _TINY
    priorities, rows = (sizes / (1 - torch.rand_like(sizes))).topk(count + 1)
    return rows[:-1], (sizes[rows[:-1]] / priorities[-1]).clamp_(max=1)


class IntegerLinear(nn.Linear):
    def forward(self, inputs: Tensor) -> Tensor:
        # Only processors with bfloat16 train under autocast, and they all have the int8 products.
        if not (inputs.is_cpu and torch.is_autocast_enabled("cpu")):
            return super().forward(inputs)
        flat = inputs.flatten(0, -2).bfloat16()
        outputs: Tensor = _MatMul.apply(flat, self.weight, self.bias)
        return outputs.view(*inputs.shape[:-1], -1)


def use_integer_matmul(model: nn.Module) -> None:
    for module in model.modules():
        if type(module) is nn.Linear:
            module.__class__ = IntegerLinear
