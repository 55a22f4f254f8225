"""A BiLSTM over embeddings that it learns from scratch."""

from __future__ import annotations

from collections.abc import Mapping

import torch
from pydantic import NonNegativeInt, PositiveInt
from torch import Tensor, nn

from cged.text.features import PADDING, Vocabularies
from cged.training.encoders.dropout import QuickDropout
from cged.training.encoders.recurrence import run_lstm
from cged.training.parts import Dropout, Encoder, Tensors


class BiLstm(Encoder):
    def __init__(
        self,
        vocabularies: Vocabularies,
        *,
        embedding: PositiveInt = 128,
        bigram_embedding: NonNegativeInt = 0,
        hidden: PositiveInt = 128,
        layers: PositiveInt = 1,
        dropout: Dropout = 0.3,
        bfloat16: bool = False,
    ) -> None:
        super().__init__()
        self.embedding = small_embedding(len(vocabularies["tokens"]), embedding)
        self.bigrams = (
            small_embedding(len(vocabularies["bigrams"]), bigram_embedding)
            if bigram_embedding
            else None
        )
        self.lstm = nn.LSTM(
            embedding + bigram_embedding,
            hidden,
            layers,
            batch_first=True,
            bidirectional=True,
            dropout=dropout if layers > 1 else 0.0,
        )
        self.dropout = QuickDropout(dropout)
        self.size, self.trains_in_bfloat16 = 2 * hidden, bfloat16
        self.directional = layers == 1 and not bigram_embedding

    @classmethod
    def features(cls, options: Mapping[str, object]) -> tuple[str, ...]:
        return ("tokens", "bigrams") if options.get("bigram_embedding") else ("tokens",)

    def lstm_input_bounds(self) -> list[float]:
        tables = [table.weight.detach() for table in (self.embedding, self.bigrams) if table]
        # The margin is for the rounding of the tables.
        greatest = 1.001 * max(float(table.abs().max()) for table in tables)
        return [greatest] + [1.0] * (self.lstm.num_layers - 1)

    def forward(self, inputs: Tensors) -> Tensor:
        vectors = self.embedding(inputs["tokens"])
        if self.bigrams is not None:
            vectors = torch.cat([vectors, self.bigrams(inputs["bigrams"])], -1)
        states: Tensor = self.dropout(run_lstm(self.lstm, self.dropout(vectors), inputs["lengths"]))
        return states


def small_embedding(count: int, size: int) -> nn.Embedding:
    # Small, so that a rare word's few updates outweigh where it started.
    return nn.Embedding(count, size, PADDING, _weight=0.1 * torch.randn(count, size))
