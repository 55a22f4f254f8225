"""BERT in int8, with a batch's sentences end to end, so that one matmul serves them all.

Between blocks, states are counted in levels of the next matmul's grid. The layer norms give
them so, which spares two passes over them.
"""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import Any

import torch
from torch import Tensor, nn

from cged.text.features import PADDING
from cged.training.encoders.pretrained import Pretrained
from cged.training.export.matmul import Grid, MatMul, Range, RowMatMul
from cged.training.export.operators import Attend
from cged.training.parts import Tensors

Ranges = Mapping[nn.Module, Range]
_LIKE_BERT = ("bert", "roberta")


def can_be_packed(encoder: nn.Module) -> bool:
    return isinstance(encoder, Pretrained) and encoder.model.config.model_type in _LIKE_BERT


def _giving_levels(norm: nn.LayerNorm, grid: Grid) -> nn.LayerNorm:
    norm = deepcopy(norm)
    norm.weight.div_(grid.spacing)
    norm.bias.sub_(grid.centre).div_(grid.spacing)
    return norm


class _Layer(nn.Module):
    """It may have been pruned to any number of heads and neurons."""

    first_spacing: Tensor
    second_spacing: Tensor

    def __init__(self, layer: Any, seen: Ranges, following: Grid | None, step: float) -> None:
        super().__init__()
        own, after = layer.attention.self, layer.attention.output
        first, contexts, second = (
            Grid.over(seen[linear]) for linear in (own.query, after.dense, layer.intermediate.dense)
        )
        self._heads = own.query.out_features // own.attention_head_size
        self.project = MatMul([own.query, own.key, own.value], first, step)
        # A context is a mean of values, so it is in levels if they are.
        self.project.give_levels_of(contexts)
        self.mix = MatMul([after.dense], contexts, step)
        self.first_norm = _giving_levels(after.LayerNorm, second)
        self.widen = MatMul([layer.intermediate.dense], second, step)
        self.activate = layer.intermediate.intermediate_act_fn
        self.narrow = RowMatMul(layer.output.dense, step)
        norm = layer.output.LayerNorm
        self.second_norm = _giving_levels(norm, following) if following else norm
        # The residual is centre + spacing × levels.
        self.mix.bias += first.centre
        self.narrow.bias += second.centre
        self.register_buffer("first_spacing", first.spacing)
        self.register_buffer("second_spacing", second.spacing)

    def forward(self, levels: Tensor, lengths: Tensor) -> Tensor:
        contexts = Attend.apply(self.project(levels), lengths, self._heads)
        levels = self.first_norm(self.mix(contexts) + levels * self.first_spacing)
        fed = self.narrow(self.activate(self.widen(levels)))
        output: Tensor = self.second_norm(fed + levels * self.second_spacing)
        return output


class PackedBert(nn.Module):
    def __init__(self, encoder: Pretrained, seen: Ranges, step: float) -> None:
        super().__init__()
        layers = encoder.model.encoder.layer
        first, *later = (Grid.over(seen[layer.attention.self.query]) for layer in layers)
        self.embedding = encoder.embedding
        self.model = nn.ModuleDict({"embeddings": deepcopy(encoder.model.embeddings)})
        embeddings: Any = self.model["embeddings"]
        embeddings.LayerNorm = _giving_levels(embeddings.LayerNorm, first)
        self.layers = nn.ModuleList(
            _Layer(layer, seen, following, step)
            for layer, following in zip(layers, [*later, None], strict=True)
        )

    def forward(self, inputs: Tensors) -> Tensor:
        ids = inputs.get("pieces", inputs["tokens"])
        present = (ids != PADDING).long()
        places = present.flatten().nonzero()[:, 0]
        vectors = self.model["embeddings"](inputs_embeds=self.embedding(ids))
        rows, lengths = vectors.flatten(0, 1).index_select(0, places), present.sum(1)
        for layer in self.layers:
            rows = layer(rows, lengths)
        # Padding repeats the </s> before it.
        row_of = (present.flatten().cumsum(0) - 1).view_as(ids)
        if "first_pieces" in inputs:
            row_of = row_of.gather(1, inputs["first_pieces"])
        return torch.embedding(rows, row_of)
