"""Distillation: trained networks whose averaged beliefs are a student's labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from cged.errors import InputError
from cged.text.features import Vocabulary
from cged.training.checkpoint import best_network
from cged.training.network import TAGGER, Network, Task
from cged.training.preset import Preset


class Teachers:
    def __init__(self, folders: Sequence[Path], preset: Preset, device: torch.device) -> None:
        self.networks = [best_network(f).to(device).requires_grad_(False) for f in folders]
        self._share = preset.training.teacher_share
        first = self.networks[0]
        for folder, network in zip(folders, self.networks, strict=True):
            if network.preset.text != preset.text or set(network.vocabularies) - {
                "tokens",
                "answers",
            }:
                raise InputError(folder, "cannot teach this preset: it reads text another way")
            if _entries(network) != _entries(first):
                raise InputError(folder, f"has other vocabularies than {folders[0]}")
        self.can_start_student = preset.training.start_from_teacher and all(
            getattr(first.preset, part) == getattr(preset, part)
            for part in ("encoder", "tagger", "heads")
        )

    def vocabularies(self, own: dict[str, Vocabulary]) -> dict[str, Vocabulary]:
        """A student takes its teachers' vocabularies, so that one batch serves them all."""
        shared = self.networks[0].vocabularies
        return {name: shared.get(name, vocabulary) for name, vocabulary in own.items()}

    @torch.no_grad()
    def teach(self, task: Task) -> dict[str, Tensor]:
        if TAGGER not in task.targets:
            return {}
        lessons = defaultdict(list)
        teaching = {"share": torch.where(task.targets[TAGGER]["labelled"] > 0, self._share, 1.0)}
        for network in self.networks:
            states = network.encoder(task.inputs)
            if self.can_start_student:
                teaching.setdefault("states", states.float())
            for name in task.targets.keys() & network.heads.keys():
                for key, lesson in network.heads[name].lesson(states, task.targets[name]).items():
                    lessons[key].append(lesson)
        return teaching | {key: torch.stack(each).mean(0) for key, each in lessons.items()}


def _entries(network: Network) -> dict[str, list[str]]:
    return {name: vocabulary.entries for name, vocabulary in network.vocabularies.items()}
