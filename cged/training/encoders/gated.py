"""Rei and Yannakoudakis's encoder: a gate mixes each word's vector with one from its letters."""

from __future__ import annotations

from collections.abc import Mapping

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn import functional

from cged.text.features import Vocabularies
from cged.training.encoders.bilstm import small_embedding
from cged.training.encoders.dropout import QuickDropout
from cged.training.encoders.recurrence import run_lstm, runs_over_padding
from cged.training.parts import Dropout, Encoder, Tensors

_LENGTH_GROUPS = 4
"""Words are read beside others of about their length, or half the work goes on padding."""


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
        self.dropout = QuickDropout(dropout)
        self.size = 2 * hidden

    @classmethod
    def features(cls, options: Mapping[str, object]) -> tuple[str, ...]:
        return "tokens", "letters"

    def forward(self, inputs: Tensors) -> Tensor:
        # Each distinct word of the batch is spelt and gated once.
        lengths, row_of = inputs["spelling_lengths"], inputs["spelling_of"]
        spelt = torch.tanh(self.spelt(self._read(inputs["spellings"], lengths)))
        tokens = torch.zeros_like(inputs["spellings"][:, 0])
        words = self.embedding(tokens.scatter(0, row_of.flatten(), inputs["tokens"].flatten()))
        gate = self.gate(torch.cat([words, spelt], -1))
        mixed = functional.embedding(row_of, gate * words + (1 - gate) * spelt)
        states: Tensor = self.dropout(run_lstm(self.lstm, self.dropout(mixed), inputs["lengths"]))
        return states

    def _read(self, spellings: Tensor, lengths: Tensor) -> Tensor:
        """[words, 2 × letter_hidden]"""
        if not runs_over_padding(spellings):
            return self._final_states(spellings, lengths)
        order = lengths.argsort()
        groups = [
            self._final_states(spellings[rows, : int(lengths[rows[-1]])], lengths[rows])
            for rows in order.chunk(_LENGTH_GROUPS)
        ]
        return torch.cat(groups)[order.argsort()]

    def _final_states(self, spellings: Tensor, lengths: Tensor) -> Tensor:
        forward, backward = run_lstm(self.speller, self.letters(spellings), lengths).chunk(2, -1)
        last = forward[torch.arange(lengths.shape[0]), lengths - 1]
        return torch.cat([last, backward[:, 0]], -1)
