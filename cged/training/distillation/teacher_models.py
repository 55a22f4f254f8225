"""Distillation: trained networks whose averaged beliefs are a student's labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from cged.errors import InputError
from cged.text.features import Vocabularies, Vocabulary
from cged.training.checkpoint import best_network, is_exported
from cged.training.distillation.exported import ExportedModel
from cged.training.network import TAGGER, Task
from cged.training.preset import Preset


class _TorchModel:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.network = best_network(folder).to(device).requires_grad_(False)
        self.text, self.vocabularies = self.network.preset.text, self.network.vocabularies

    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        heads, states = self.network.heads, self.network.encoder(task.inputs)
        soft_targets = {"states": states.float()}
        for name in task.targets.keys() & heads.keys():
            soft_targets |= heads[name].soft_targets(states, task.targets[name])
        return soft_targets


class TeacherModels:
    def __init__(self, folders: Sequence[Path], preset: Preset, device: torch.device) -> None:
        self._models: list[ExportedModel | _TorchModel] = [
            ExportedModel(folder, device) if is_exported(folder) else _TorchModel(folder, device)
            for folder in folders
        ]
        self._share = preset.training.teacher_share
        first = self._models[0]
        for folder, model in zip(folders, self._models, strict=True):
            if model.text != preset.text:
                raise InputError(folder, "cannot teach this preset: it reads text another way")
            if others := sorted(set(model.vocabularies) - {"tokens", "answers"}):
                cause = f"a teacher model may read only tokens, and this one has {others[0]} too"
                raise InputError(folder, f"cannot teach: {cause}")
            if _entries(model.vocabularies) != _entries(first.vocabularies):
                raise InputError(folder, f"has other vocabularies than {folders[0]}")
        alike = first.network and _shape(first.network.preset) == _shape(preset)
        self.starting_point = (
            first.network if alike and preset.training.start_from_teacher else None
        )

    def vocabularies(self, own: dict[str, Vocabulary]) -> dict[str, Vocabulary]:
        """A student takes these models' vocabularies, so that one batch serves them all."""
        shared = self._models[0].vocabularies
        return {name: shared.get(name, vocabulary) for name, vocabulary in own.items()}

    @torch.no_grad()
    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        if TAGGER not in task.targets:
            return {}
        combined = {"share": shares(task, self._share)}
        given = defaultdict(list)
        for model in self._models:
            for key, tensor in model.soft_targets(task).items():
                given[key].append(tensor)
        states = given.pop("states", [])
        if self.starting_point:
            combined["states"] = states[0]
        return combined | {key: torch.stack(each).mean(0) for key, each in given.items()}


def shares(task: Task, share: float) -> Tensor:
    """A teacher model's part in each sentence's labels: all of it where the data has none."""
    return torch.where(task.targets[TAGGER]["labelled"] > 0, share, 1.0)


def _shape(preset: Preset) -> dict[str, object]:
    """What two networks must share for one to take the other's weights."""
    only_for_training = {"encoder": {"dropout", "frozen_layers", "integer_products"}}
    return preset.model_dump(include={"encoder", "tagger", "heads"}, exclude=only_for_training)


def _entries(vocabularies: Vocabularies) -> dict[str, list[str]]:
    return {name: vocabulary.entries for name, vocabulary in vocabularies.items()}
