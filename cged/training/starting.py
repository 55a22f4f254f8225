"""The model that a run starts from, in place of random or pretrained weights."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from cged.errors import InputError
from cged.training.checkpoint import CHECKPOINT, best_network, model_name
from cged.training.encoders.narrowing import narrowed
from cged.training.encoders.pruning import load_weights
from cged.training.export.trainable import rebuilt_network
from cged.training.network import Network
from cged.training.preset import Preset


@dataclass(frozen=True)
class StartingModel:
    folder: Path
    name: str
    network: Network

    @classmethod
    def read(cls, folder: Path) -> StartingModel:
        """A run's checkpoint has the exact weights, and a model folder the rounded ones."""
        name = model_name(folder)
        network = (
            best_network(folder) if (folder / CHECKPOINT).exists() else rebuilt_network(folder)
        )
        return cls(folder, name, network)

    @property
    def preset(self) -> Preset:
        """What a run inherits, with an encoder that needs no download."""
        preset = self.network.preset.model_dump()
        preset["encoder"] |= self.network.encoder.offline_options()
        preset["training"] |= {"start_from_teacher": False, "start_teaches": False}
        preset["export"]["keep_calibration"] = False
        return Preset.model_validate(preset)

    def copy_into(self, network: Network) -> None:
        """A head that it lacks keeps its own start."""
        own = network.state_dict()
        given = {name: t for name, t in self.network.state_dict().items() if name in own}
        new_encoder = any(name.startswith("encoder.") for name in own.keys() - given.keys())
        other = f"is another network than the preset {network.preset.name} describes"
        if new_encoder or network.preset.text != self.network.preset.text:
            raise InputError(self.folder, other)
        try:
            load_weights(network, own | narrowed(given, own))
        except RuntimeError as error:
            raise InputError(self.folder, other) from error
