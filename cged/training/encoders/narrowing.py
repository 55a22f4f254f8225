"""A trained BiLSTM's weights for a narrower one, which keeps the units that are read most."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

import torch
from torch import Tensor

_LSTM, _GATES = "encoder.lstm.", 4
_DIRECTIONS = ("", "_reverse")


def narrowed(weights: Mapping[str, Tensor], wanted: Mapping[str, Tensor]) -> dict[str, Tensor]:
    """Both are a whole network's. They come back unchanged unless `wanted` has fewer units."""
    found, first = dict(weights), f"{_LSTM}weight_hh_l0"
    if first not in weights or (kept := wanted[first].shape[1]) >= weights[first].shape[1]:
        return found
    hidden = weights[first].shape[1]
    heads = [n for n in weights if not n.startswith(_LSTM) and weights[n].shape != wanted[n].shape]
    for layer in count():
        above = [f"{_LSTM}weight_ih_l{layer + 1}{direction}" for direction in _DIRECTIONS]
        readers = above if above[0] in weights else heads
        # Each reader has one vote, whatever its size.
        read = torch.stack([_shares(weights[name]) for name in readers]).mean(0).chunk(2)
        columns = []
        for side, direction in enumerate(_DIRECTIONS):
            own = f"_l{layer}{direction}"
            recurrent = f"{_LSTM}weight_hh{own}"
            units = (2 * read[side] + _shares(weights[recurrent])).topk(kept).indices
            rows = torch.cat([units + gate * hidden for gate in range(_GATES)])
            for name in (n for n in weights if n.startswith(_LSTM) and n.endswith(own)):
                found[name] = found[name][rows]
            found[recurrent] = found[recurrent][:, units]
            columns.append(units + side * hidden)
        for name in readers:
            found[name] = found[name][:, torch.cat(columns)]
        if readers is heads:
            break
    return found


def _shares(matrix: Tensor) -> Tensor:
    """Each column's share of the squared weights."""
    return matrix.square().sum(0) / matrix.square().sum()
