"""Rei and Yannakoudakis's encoder: a gate mixes each word's vector with one from its letters."""

from __future__ import annotations

from collections.abc import Mapping

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from cged.text.features import Vocabularies
from cged.training.encoders.bilstm import small_embedding
from cged.training.encoders.recurrence import run_lstm
from cged.training.parts import Dropout, Encoder, Tensors


class Gated(Encoder):
    directional = True

    def __init__(
        self,
        vocabularies: Vocabularies,
        *,
        embedding: PositiveInt = 300,
        hidden: PositiveInt = 200,
        letter_embedding: PositiveInt = 50,
        letter_hidden: PositiveInt = 50,
        dropout: Dropout = 0.0,
    ) -> None:
        super().__init__()
        self.embedding = small_embedding(len(vocabularies["tokens"]), embedding)
        self.letters = small_embedding(len(vocabularies["letters"]), letter_embedding)
        self.speller = nn.LSTM(
            letter_embedding, letter_hidden, batch_first=True, bidirectional=True
        )
        self.spelt = nn.Linear(2 * letter_hidden, embedding)
        self.gate = nn.Sequential(
            nn.Linear(2 * embedding, embedding),
            nn.Tanh(),
            nn.Linear(embedding, embedding),
            nn.Sigmoid(),
        )
        self.lstm = nn.LSTM(embedding, hidden, batch_first=True, bidirectional=True)
        self.dropout = nn.Dropout(dropout)
        self.size = 2 * hidden

    @classmethod
    def features(cls, options: Mapping[str, object]) -> tuple[str, ...]:
        return "tokens", "letters"

    def forward(self, inputs: Tensors) -> Tensor:
        lengths = inputs["spelling_lengths"]
        read = run_lstm(self.speller, self.letters(inputs["spellings"]), lengths)
        forward, backward = read.chunk(2, -1)  # [words, letters, letter_hidden]
        last = forward[torch.arange(lengths.shape[0]), lengths - 1]
        spelt = torch.tanh(self.spelt(torch.cat([last, backward[:, 0]], -1)))
        spelt = functional.embedding(inputs["spelling_of"], spelt)  # [batch, tokens + 2, embedding]
        words = self.embedding(inputs["tokens"])
        gate = self.gate(torch.cat([words, spelt], -1))
        mixed = self.dropout(gate * words + (1 - gate) * spelt)
        states: Tensor = self.dropout(run_lstm(self.lstm, mixed, inputs["lengths"]))
        return states
