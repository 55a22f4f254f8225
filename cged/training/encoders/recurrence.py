"""Running a BiLSTM on a padded batch, so that padding never reaches the backward direction."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import rnn


def runs_over_padding(batch: Tensor) -> bool:
    return batch.is_cpu and torch.is_grad_enabled()


def run_lstm(lstm: nn.LSTM, vectors: Tensor, lengths: Tensor) -> Tensor:
    """[batch, positions, 2 × hidden], with zeros on the padding."""
    if runs_over_padding(vectors):
        return _mirrored(lstm, vectors, lengths)
    packed = rnn.pack_padded_sequence(
        vectors, lengths.cpu(), batch_first=True, enforce_sorted=False
    )
    # cuDNN would choose float16, in which small gradients vanish.
    with torch.autocast("cuda", enabled=False):
        return rnn.pad_packed_sequence(lstm(packed)[0], batch_first=True)[0]


def _mirrored(lstm: nn.LSTM, vectors: Tensor, lengths: Tensor) -> Tensor:
    """Each direction on its own, the backward one on rows reversed within their lengths.

    On a processor, the backward pass of a packed LSTM clears a whole batch's gradient at each
    position, which costs as much as the LSTM itself.
    """
    batch, positions, _ = vectors.shape
    steps = torch.arange(positions)
    within = steps < lengths[:, None]
    mirror = torch.where(within, lengths[:, None] - 1 - steps, steps)
    mirror = mirror + positions * torch.arange(batch)[:, None]
    start = (vectors.new_zeros(1, batch, lstm.hidden_size),) * 2

    def reverse(rows: Tensor) -> Tensor:
        return functional.embedding(mirror, rows.flatten(0, 1))

    def one_way(rows: Tensor, weights: list[nn.Parameter]) -> Tensor:
        # After the weights: biases, layers, dropout, training, bidirectional, batch_first.
        return torch.lstm(rows, start, list(weights), True, 1, 0.0, True, False, True)[0]

    for layer in range(lstm.num_layers):
        if layer:
            vectors = functional.dropout(vectors, lstm.dropout, lstm.training)
        forward, backward = lstm.all_weights[2 * layer : 2 * layer + 2]
        halves = one_way(vectors, forward), reverse(one_way(reverse(vectors), backward))
        vectors = torch.cat(halves, -1)
    return vectors * within[..., None]
