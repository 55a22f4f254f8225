"""Pruning a BERT-style encoder: removing the heads and neurons that matter least.

A unit matters little if the others can stand in for it, or if the loss ignores what it writes.
What is left of each block is fitted by least squares to write what the whole block wrote.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from cged.errors import CgedError

_NEURONS_PER_GROUP = 32
"""Removed in multiples of this, which suits the matrix kernels."""
_RIDGE = 0.01


class _Block:
    """Units that `producers` make and `consumer` reads, each `unit` columns wide."""

    def __init__(
        self, producers: tuple[nn.Linear, ...], consumer: nn.Linear, unit: int, group: int
    ) -> None:
        self.producers, self.consumer, self._unit, self._group = producers, consumer, unit, group
        self._rows_per_unit = unit * (len(producers) + 1)
        outputs, inputs = consumer.weight.shape
        zeros = consumer.weight.new_zeros
        self._mass, self._sum, self._products = zeros(()), zeros(inputs), zeros(inputs, inputs)
        self._sensitivity = zeros(outputs, outputs)
        self._kept = torch.ones(inputs // unit, dtype=torch.bool, device=self._sum.device)

    @property
    def size(self) -> int:
        """In rows of weights, which is what a token's time is proportional to."""
        return int(self._kept.sum()) * self._rows_per_unit

    def watch(self, _: nn.Module, arguments: tuple[Tensor, ...], output: Tensor) -> None:
        def add(gradient: Tensor) -> None:
            gradient = gradient.flatten(0, 1).float()
            inputs = arguments[0].detach().flatten(0, 1).float()
            # Tokens count as far as the loss depends on them, so padding does not count.
            weights = gradient.norm(dim=1)
            self._mass += weights.sum()
            self._sum += weights @ inputs
            self._products.addmm_(inputs.T * weights, inputs)
            self._sensitivity.addmm_(gradient.T, gradient)

        output.register_hook(add)

    def prepare(self) -> None:
        self._mean = self._sum / self._mass
        self._covariance = _ridged(self._products / self._mass - self._mean.outer(self._mean))
        self._inverse = torch.linalg.inv(self._covariance)
        root = torch.linalg.cholesky(_ridged(self._sensitivity))
        self._effects = self.consumer.weight.T.double() @ root  # [inputs, outputs]
        self._choose()

    def _choose(self) -> None:
        """The group to remove next, and to second order what that adds to the loss for each row."""
        left = self._kept.nonzero()[:, 0]
        if len(left) <= self._group:
            self.price = torch.inf
            return
        columns = self._columns(left)
        effects = self._effects[columns]
        own = self._inverse[columns[:, :, None], columns[:, None]]
        costs, cheapest = (
            (effects * (own.inverse() @ effects)).sum((1, 2)).topk(self._group, 0, False)
        )
        self._next = left[cheapest]
        self.price = float(costs.mean()) / self._rows_per_unit

    def remove_group(self) -> None:
        columns = self._columns(self._next).flatten()
        rows = self._inverse[columns]
        stand_ins = torch.linalg.solve(rows[:, columns], rows).T
        self._effects.addmm_(stand_ins, self._effects[columns], alpha=-1)
        self._inverse.addmm_(stand_ins, rows, alpha=-1)
        self._kept[self._next] = False
        self._choose()

    def rewrite(self) -> None:
        columns = self._columns(self._kept.nonzero()[:, 0]).flatten()
        for producer in self.producers:
            _replace(producer, producer.weight[columns], producer.bias[columns])
        old, rows = self.consumer.weight, self._covariance[columns]
        new = torch.linalg.solve(rows[:, columns], rows @ old.T.double()).T.to(old)
        shift = old @ self._mean - new @ self._mean[columns]
        _replace(self.consumer, new, self.consumer.bias + shift)

    def _columns(self, units: Tensor) -> Tensor:
        return units[:, None] * self._unit + torch.arange(self._unit).to(units)


def _ridged(matrix: Tensor) -> Tensor:
    ridged = matrix.double()
    ridged.diagonal().add_(_RIDGE * ridged.diagonal().mean() + 1e-30)
    return ridged


def prune(model: Any, width: float, backward_passes: Iterable[Callable[[], object]]) -> None:
    """Keep `width` of the layers' original weights, wherever they are most useful."""
    try:
        layers, config = list(model.encoder.layer), model.config
        head_size = config.hidden_size // config.num_attention_heads
        blocks = [
            _Block((a.self.query, a.self.key, a.self.value), a.output.dense, head_size, 1)
            for a in (layer.attention for layer in layers)
        ] + [
            _Block((layer.intermediate.dense,), layer.output.dense, 1, _NEURONS_PER_GROUP)
            for layer in layers
        ]
    except AttributeError as error:
        raise CgedError("`width` needs a pretrained encoder with BERT's layers") from error
    hooks = [block.consumer.register_forward_hook(block.watch) for block in blocks]
    for backward in backward_passes:
        backward()
    for hook in hooks:
        hook.remove()
    budget = width * len(layers) * (4 * config.hidden_size + 2 * config.intermediate_size)
    with torch.no_grad():
        for block in blocks:
            block.prepare()
        while sum(block.size for block in blocks) > budget:
            cheapest = min(blocks, key=lambda block: block.price)
            if cheapest.price == torch.inf:
                break
            cheapest.remove_group()
        for block in blocks:
            block.rewrite()


def _replace(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    trains = linear.weight.requires_grad
    linear.weight = nn.Parameter(weight.detach().contiguous().clone(), trains)
    linear.bias = nn.Parameter(bias.detach().clone(), trains)
    linear.out_features, linear.in_features = weight.shape


def load_weights(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Load weights that may have been pruned."""
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear) and module.weight.shape != weights[f"{name}.weight"].shape:
            like = module.weight
            _replace(module, weights[f"{name}.weight"].to(like), weights[f"{name}.bias"].to(like))
    network.load_state_dict(weights)
