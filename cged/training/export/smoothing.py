"""Smoothing: rewriting an encoder's linear layers, so that their inputs survive rounding to 8 bits.

Dynamic int8 gives a whole input one scale, and BERT's inputs have a few huge values that leave
the rest only a few levels. Each rewrite computes the same function on a tamer input.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cged.text.features import Forms, encode
from cged.training.network import Network, to_tensors


class _EvenChannels(nn.Module):
    """After a layer norm, the huge values are always in the same few channels."""

    def __init__(self, linear: nn.Linear, seen: Tensor) -> None:
        super().__init__()
        centre = seen.mean(0)
        reach = (seen - centre).abs().amax(0)
        # The square root shares the unevenness between the input and the weights.
        stretch = (reach / reach.median().clamp(min=1e-6)).clamp(min=1).sqrt()
        self.stretch = stretch
        self.centre, self.shrink = nn.Parameter(centre), nn.Parameter(1 / stretch)
        self.weight, self.bias = (
            nn.Parameter((linear.weight * stretch).T),
            nn.Parameter(linear(centre)),
        )

    def forward(self, inputs: Tensor) -> Tensor:
        return ((inputs - self.centre) * self.shrink) @ self.weight + self.bias


class _EvenTokens(nn.Module):
    """Inside a feed-forward block, they belong to a few tokens."""

    def __init__(self, linear: nn.Linear) -> None:
        super().__init__()
        self.stretch = torch.ones(1)
        self.weight, self.bias = (
            nn.Parameter(linear.weight.T),
            nn.Parameter(linear(linear.weight[0] * 0)),
        )

    def forward(self, inputs: Tensor) -> Tensor:
        # Any positive divisor gives the same result, and activations have next to no negative side.
        peak = inputs.amax(-1, keepdim=True).clamp(min=1)
        return ((inputs * (1 / peak)) @ self.weight) * peak + self.bias


@torch.no_grad()
def smooth(network: Network, samples: Iterable[Forms]) -> dict[str, NDArray[Any]]:
    """Transposes each weight. Returns, by its name, what its input columns are stretched by."""
    encoder = network.encoder
    linears = {name: m for name, m in encoder.named_modules() if isinstance(m, nn.Linear)}
    seen: dict[nn.Module, list[Tensor]] = defaultdict(list)

    def watch(linear: nn.Module, arguments: tuple[Any, ...]) -> None:
        seen[linear].append(arguments[0][0])

    even = [linear for linear in linears.values() if linear.in_features == encoder.size]
    hooks = [linear.register_forward_pre_hook(watch) for linear in even]
    for forms in samples:
        encoder(to_tensors(encode([forms], network.vocabularies), network.device))
    for hook in hooks:
        hook.remove()
    stretches = {}
    for name, linear in linears.items():
        rewritten = (
            _EvenChannels(linear, torch.cat(seen[linear]))
            if linear in seen
            else _EvenTokens(linear)
        )
        encoder.set_submodule(name, rewritten)
        stretches[f"encoder.{name}.weight"] = rewritten.stretch.numpy()
    return stretches
