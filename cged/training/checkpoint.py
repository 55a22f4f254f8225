"""A run's state in one safetensors file, which holds no code."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file
from torch import Tensor

from cged.atomic import replacing
from cged.datasets.catalogue import corpora_folder
from cged.diagnosis.model_folder.files import CONFIG, read_json
from cged.diagnosis.model_folder.versions import read_config, vocabularies_of
from cged.errors import InputError
from cged.training.encoders.pruning import load_weights
from cged.training.network import Network
from cged.training.older_presets import upgraded
from cged.training.preset import Preset

CHECKPOINT = "checkpoint.safetensors"
FORMAT_VERSION = 5


class Progress(BaseModel):
    stage: int = 0
    epoch: int = 0
    step: int = 0
    """The next step of the epoch."""
    steps_taken: int = 0
    best_score: float | None = None
    best_epoch: int = 0
    """Both count only the last stage."""


class Run(BaseModel):
    format_version: int = FORMAT_VERSION
    preset: Preset
    seed: int
    data_digest: str
    teachers: list[str]
    started_from: str | None = None
    ignored_sets: list[str] = []
    """Development and test sets that cged did not know of when the run started."""
    vocabularies: dict[str, list[str]]
    progress: Progress = Progress()

    def network(self) -> Network:
        return Network(self.preset, vocabularies_of(self.vocabularies))


def save(folder: Path, run: Run, groups: Mapping[str, Mapping[str, Tensor]]) -> None:
    tensors = {
        f"{group}/{name}": tensor.detach().to("cpu", copy=True).contiguous()
        for group, members in groups.items()
        for name, tensor in members.items()
    }
    with replacing(folder / CHECKPOINT) as draft:
        # safetensors makes a file that only its owner can read, whatever the umask says.
        draft.touch()
        mode = draft.stat().st_mode
        save_file(tensors, draft, {"run": run.model_dump_json()})
        draft.chmod(mode)


def read_run(folder: Path) -> Run:
    return _read(folder)[0]


def _read(folder: Path) -> tuple[Run, str]:
    """With its description as it was stored."""
    path = folder / CHECKPOINT
    if not path.is_file():
        raise InputError(folder, f"holds no {CHECKPOINT}, so it is not a training run")
    try:
        with safe_open(path, "pt") as file:
            content = json.loads(stored := file.metadata()["run"])
        if (version := content["format_version"]) > FORMAT_VERSION:
            raise InputError(path, f"has format version {version}: upgrade cged to read it")
        return Run.model_validate(content | {"preset": upgraded(content["preset"])}), stored
    except (SafetensorError, ValidationError, KeyError, TypeError, ValueError) as error:
        raise InputError(path, "is damaged, or is not a cged checkpoint") from error


def ignored_sets(run: Run, corpora: Path | None) -> list[str]:
    """Newer sets would drop units that an older run has trained on, and so bar it from resuming."""
    if run.format_version > 3:
        return run.ignored_sets
    later = ["pairs-nlpcc2018", "textbook-passages", "textbook-passages-correct"]
    later += ["correct-wiki", "correct-examples"]
    had_textbook = (corpora_folder(corpora) / "zh" / "textbook").exists()
    return later if had_textbook else [*later, "textbook-errors", "textbook-correct"]


def read_tensors(folder: Path, group: str) -> dict[str, Tensor]:
    with safe_open(folder / CHECKPOINT, "pt") as file:
        names = [name for name in file.keys() if name.startswith(f"{group}/")]  # noqa: SIM118
        return {name.removeprefix(f"{group}/"): file.get_tensor(name) for name in names}


def best_network(folder: Path) -> Network:
    """The network of a run's best epoch, ready to predict."""
    network, weights = read_run(folder).network(), read_tensors(folder, "best")
    if not weights:
        raise InputError(folder, "has not finished an epoch of its last stage: --resume it")
    load_weights(network, weights)
    return network.eval()


def model_name(folder: Path) -> str:
    """What a run records, so that it is never resumed with another teacher model or start.

    It is made from the description as stored, so that a later release gives the same name.
    """
    if is_exported(folder):
        made_by = read_config(folder).made_by
        preset, seed = made_by.get("preset", {}).get("name"), made_by.get("seed")
        description = to_json(read_json(folder / CONFIG)).decode()
    else:
        run, description = _read(folder)
        preset, seed = run.preset.name, run.seed
    return f"{preset}, seed {seed} ({hashlib.sha256(description.encode()).hexdigest()[:8]})"


def is_exported(folder: Path) -> bool:
    return (folder / CONFIG).exists() and not (folder / CHECKPOINT).exists()
