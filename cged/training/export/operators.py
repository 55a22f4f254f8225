"""onnxruntime's operators that torch lacks. Each computes in torch too, so as to be traced."""

from __future__ import annotations

from typing import Any

import onnx.parser
import torch
from torch import Tensor
from torch.nn import functional

ATTENTION = onnx.parser.parse_function("""
    <domain: "cged", opset_import: ["": 17, "com.microsoft": 1]>
    Attention <heads> (rows, lengths) => (contexts) {
        sentences = SplitToSequence <axis = 0> (rows, lengths)
        attended = SequenceMap (sentences) <body = one (float[?, ?] own) => (float[?, ?] context) {
            first = Constant <value_ints = [0]> ()
            alone = Unsqueeze (own, first)
            queries, keys, values = Split <axis = 2> (alone)
            mixed = com.microsoft.MultiHeadAttention <num_heads: int = @heads> (
                queries, keys, values
            )
            context = Squeeze (mixed, first)
        }>
        contexts = ConcatFromSequence <axis = 0> (attended)
    }
""")
"""A mask over padding would change the order of the sums, and rounding would magnify that."""


def _typed(output: Any, like: Any, kind: torch.dtype) -> Any:
    return output.setType(like.type().with_dtype(kind).with_sizes([None] * like.type().dim()))


class Quantise(torch.autograd.Function):
    """To uint8, with one scale and zero point, or with one of each for each row of a matrix."""

    @staticmethod
    def forward(_: Any, values: Tensor, scale: Tensor, zero: Tensor) -> Tensor:
        return ((values / scale[..., None]).round() + zero[..., None]).clamp(0, 255).byte()

    @staticmethod
    def symbolic(graph: Any, values: Any, scale: Any, zero: Any) -> Any:
        levels = graph.op("QuantizeLinear", values, scale, zero, axis_i=0)
        return _typed(levels, values, torch.uint8)


class Multiply(torch.autograd.Function):
    """uint8 by int8, giving floats with a scale and a bias for each column."""

    @staticmethod
    def forward(
        _: Any, levels: Tensor, zero: Tensor, integers: Tensor, scale: Tensor, bias: Tensor
    ) -> Tensor:
        return (levels.float() - zero) @ integers.float() * scale + bias

    @staticmethod
    def symbolic(graph: Any, levels: Any, zero: Any, integers: Any, scale: Any, bias: Any) -> Any:
        one, nought = (
            graph.op("Constant", value_t=value)
            for value in (torch.tensor(1.0), torch.tensor(0, dtype=torch.int8))
        )
        sums = graph.op(
            "com.microsoft::MatMulIntegerToFloat", levels, integers, one, scale, zero, nought, bias
        )
        return _typed(sums, levels, torch.float32)


class Attend(torch.autograd.Function):
    """Within each sentence. `rows` hold the sentences end to end: queries, keys, then values."""

    @staticmethod
    def forward(_: Any, rows: Tensor, lengths: Tensor, heads: int) -> Tensor:
        by_head = rows.unflatten(1, (3, heads, -1)).permute(1, 2, 0, 3)
        sentences = by_head.split(lengths.tolist(), 2)
        contexts = [functional.scaled_dot_product_attention(*own) for own in sentences]
        return torch.cat(contexts, 1).transpose(0, 1).flatten(1)

    @staticmethod
    def symbolic(graph: Any, rows: Any, lengths: Any, heads: int) -> Any:
        contexts = graph.op("cged::Attention", rows, lengths, heads_i=heads)
        return _typed(contexts, rows, torch.float32)
