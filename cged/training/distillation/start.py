"""The model that a run started from, as the teacher model that keeps it from forgetting."""

from __future__ import annotations

import torch
from torch import Tensor

from cged.training.distillation.teacher_models import shares
from cged.training.network import TAGGER, Network, Task


class StartAsTeacher:
    """It takes the data's marks as true, and keeps its own doubts about the other tokens.

    On hard labels alone, a few essays teach a network to be certain, and it stops marking.
    """

    starting_point = None

    def __init__(self, network: Network, share: float, device: torch.device) -> None:
        self._network, self._share = network.to(device).requires_grad_(False), share

    @torch.no_grad()
    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        if TAGGER not in task.targets:
            return {}
        tags, states = task.targets[TAGGER], self._network.encoder(task.inputs)
        soft = self._network.tagger.soft_targets(states, tags, marks_stand=True)
        return soft | {"share": shares(task, self._share)}
