"""The encoders that a preset can name."""

from __future__ import annotations

from cged.training.encoders.bilstm import BiLstm
from cged.training.encoders.gated import Gated
from cged.training.encoders.pretrained import Pretrained
from cged.training.parts import Encoder

ENCODERS: dict[str, type[Encoder]] = {"bilstm": BiLstm, "gated": Gated, "pretrained": Pretrained}
