"""Making a BERT-style encoder narrower, by removing the heads and neurons that matter least."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from cged.errors import CgedError

_NEURONS_PER_GROUP = 32
"""Kept in multiples of this, which suits the matrix kernels."""


class _Block(NamedTuple):
    """Units that `producers` make and `consumer` reads, each `unit` columns wide."""

    producers: tuple[nn.Linear, ...]
    consumer: nn.Linear
    unit: int


def narrow(model: Any, width: float, backward_passes: Iterable[Callable[[], object]]) -> None:
    """Keep `width` of the original attention heads and neurons, wherever they are most useful."""
    try:
        layers, config = list(model.encoder.layer), model.config
        head_size = config.hidden_size // config.num_attention_heads
        attention = [
            _Block((a.self.query, a.self.key, a.self.value), a.output.dense, head_size)
            for a in (layer.attention for layer in layers)
        ]
        neurons = [_Block((layer.intermediate.dense,), layer.output.dense, 1) for layer in layers]
    except AttributeError as error:
        raise CgedError("`width` needs a pretrained encoder with BERT's layers") from error
    importance = _importance([*attention, *neurons], backward_passes)
    _keep_best(attention, importance, round(width * len(layers) * config.num_attention_heads), 1)
    budget = round(width * len(layers) * config.intermediate_size)
    _keep_best(neurons, importance, budget, _NEURONS_PER_GROUP)


def _importance(
    blocks: list[_Block], backward_passes: Iterable[Callable[[], object]]
) -> dict[nn.Linear, Tensor]:
    """To first order, how much each sentence's loss would change without each unit."""
    scores = {
        b.consumer: b.consumer.weight.new_zeros(b.consumer.in_features // b.unit) for b in blocks
    }
    units = {block.consumer: block.unit for block in blocks}

    def watch(consumer: Any, arguments: tuple[Tensor, ...]) -> None:
        def add(gradient: Tensor) -> None:
            change = (arguments[0].detach().float() * gradient).sum(1)  # [batch, columns]
            scores[consumer] += change.unflatten(1, (-1, units[consumer])).sum(2).abs().sum(0)

        arguments[0].register_hook(add)

    hooks = [block.consumer.register_forward_pre_hook(watch) for block in blocks]
    for backward in backward_passes:
        backward()
    for hook in hooks:
        hook.remove()
    return scores


def _keep_best(
    blocks: list[_Block], importance: Mapping[nn.Linear, Tensor], budget: int, group: int
) -> None:
    everything = torch.cat([importance[block.consumer] for block in blocks])
    bar = everything.topk(min(max(budget, 1), len(everything))).values[-1]
    for block in blocks:
        scores = importance[block.consumer]
        count = min(max(round(int((scores >= bar).sum()) / group), 1) * group, len(scores))
        kept = scores.topk(count).indices.sort().values
        columns = (kept[:, None] * block.unit + torch.arange(block.unit).to(kept)).flatten()
        for producer in block.producers:
            _replace(producer, producer.weight[columns], producer.bias[columns])
        _replace(block.consumer, block.consumer.weight[:, columns], block.consumer.bias)


def _replace(linear: nn.Linear, weight: Tensor, bias: Tensor) -> None:
    linear.weight = nn.Parameter(weight.detach().contiguous().clone())
    linear.bias = nn.Parameter(bias.detach().clone())
    linear.out_features, linear.in_features = weight.shape


def load_weights(network: nn.Module, weights: Mapping[str, Tensor]) -> None:
    """Load weights that may have been narrowed."""
    for name, module in network.named_modules():
        if isinstance(module, nn.Linear) and module.weight.shape != weights[f"{name}.weight"].shape:
            like = module.weight
            _replace(module, weights[f"{name}.weight"].to(like), weights[f"{name}.bias"].to(like))
    network.load_state_dict(weights)
