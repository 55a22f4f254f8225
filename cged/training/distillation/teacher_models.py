"""Distillation: trained networks whose averaged beliefs are a student's labels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from cged.diagnosis.model_folder.versions import read_vocabularies
from cged.errors import InputError
from cged.text.features import Vocabularies, Vocabulary
from cged.training.checkpoint import best_network, is_exported
from cged.training.distillation.exported import ExportedModel
from cged.training.export.trainable import rebuilt_network
from cged.training.network import TAGGER, Network, Task
from cged.training.preset import Preset


class _TorchModel:
    def __init__(self, network: Network, device: torch.device) -> None:
        self.network = network.to(device).requires_grad_(False)
        self.text, self.vocabularies = self.network.preset.text, self.network.vocabularies

    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        heads, states = self.network.heads, self.network.encoder(task.inputs)
        soft_targets = {"states": states.float()}
        for name in task.targets.keys() & heads.keys():
            soft_targets |= heads[name].soft_targets(states, task.targets[name])
        return soft_targets


class _StartModel(_TorchModel):
    """It takes the data's marks as true, and keeps its own doubts about the other tokens.

    On hard labels alone, a few essays teach a network to be certain, and it stops marking.
    """

    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        tags, states = task.targets[TAGGER], self.network.encoder(task.inputs)
        return self.network.tagger.soft_targets(states, tags, marks_stand=True)


@dataclass(frozen=True)
class TeacherModels:
    models: Sequence[ExportedModel | _TorchModel]
    share: float
    starting_point: Network | None = None
    """The first of them, if the student starts as a copy of it."""

    @classmethod
    def of_start(cls, start: Network, preset: Preset, device: torch.device) -> TeacherModels:
        """The model that a run started from, which keeps it from forgetting."""
        return cls([_StartModel(start, device)], preset.training.teacher_share)

    @classmethod
    def read(cls, folders: Sequence[Path], preset: Preset, device: torch.device) -> TeacherModels:
        models = [_read(folder, device) for folder in folders]
        first = models[0]
        for folder, model in zip(folders, models, strict=True):
            if model.text != preset.text:
                raise InputError(folder, "cannot teach this preset: it reads text another way")
            if others := sorted(set(model.vocabularies) - {"tokens", "answers", "bigrams"}):
                cause = f"a teacher model may read only tokens and bigrams, not {others[0]}"
                raise InputError(folder, f"cannot teach: {cause}")
            if _entries(model.vocabularies) != _entries(first.vocabularies):
                raise InputError(folder, f"has other vocabularies than {folders[0]}")
        alike = first.network and _shape(first.network.preset) == _shape(preset)
        starts = alike and preset.training.start_from_teacher
        return cls(models, preset.training.teacher_share, first.network if starts else None)

    def vocabularies(self, own: dict[str, Vocabulary]) -> dict[str, Vocabulary]:
        """A student takes these models' vocabularies, so that one batch serves them all."""
        shared = self.models[0].vocabularies
        return own | {name: shared[name] for name in shared if name in own or name == "bigrams"}

    @torch.no_grad()
    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        if TAGGER not in task.targets:
            return {}
        # Where the data has no labels, the teacher models' are all there is.
        combined = {"share": torch.where(task.targets[TAGGER]["labelled"] > 0, self.share, 1.0)}
        given = defaultdict(list)
        for model in self.models:
            for key, tensor in model.soft_targets(task).items():
                given[key].append(tensor)
        states = given.pop("states", [])
        if self.starting_point:
            combined["states"] = states[0]
        return combined | {key: torch.stack(each).mean(0) for key, each in given.items()}


def _read(folder: Path, device: torch.device) -> ExportedModel | _TorchModel:
    if not is_exported(folder):
        return _TorchModel(best_network(folder), device)
    # In torch a BiLSTM reads whole batches, and BERT would lose the speed of int8.
    if "bigrams" in read_vocabularies(folder):
        return _TorchModel(rebuilt_network(folder), device)
    return ExportedModel(folder, device)


def _shape(preset: Preset) -> dict[str, object]:
    """What two networks must share for one to take the other's weights."""
    only_for_training = {"encoder": {"dropout", "frozen_layers", "integer_matmul"}}
    return preset.model_dump(include={"encoder", "tagger", "heads"}, exclude=only_for_training)


def _entries(vocabularies: Vocabularies) -> dict[str, list[str]]:
    return {name: vocabulary.entries for name, vocabulary in vocabularies.items()}
