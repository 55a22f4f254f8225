"""Turning a run's best network into a model folder, calibrated as it will really run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from cged import __version__
from cged.atomic import write_text
from cged.datasets.overlap import FINGERPRINTS, write_fingerprints
from cged.diagnosis.model_folder import files
from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.versions import CONTENTS
from cged.training import checkpoint
from cged.training.calibration.operating_point import calibrate, keep_operating_point
from cged.training.calibration.word_list import write_words
from cged.training.checkpoint import Run
from cged.training.data.gathering import TrainingData
from cged.training.export.graph import to_onnx
from cged.training.export.integer_network import in_integers, runs_in_batches
from cged.training.export.quantising import pack_weights, quantise
from cged.training.export.trainable import TRAINABLE, write_trainable
from cged.training.network import Network
from cged.training.parts import Draft
from cged.training.preset import Preset

FILES = (files.CONFIG, *CONTENTS, TRAINABLE, FINGERPRINTS)
"""Patterns for every file of a model folder."""
_SAMPLES = 160


def export(folder: Path, data: TrainingData, start: Path | None = None) -> ModelConfig:
    """`start` is the folder of the model that the run started from."""
    run, network = checkpoint.read_run(folder), checkpoint.best_network(folder)
    with files.drafting(folder) as draft:
        return write_model(draft, run, network, data, start)


def write_model(
    folder: Path, run: Run, network: Network, data: TrainingData, start: Path | None = None
) -> ModelConfig:
    preset = run.preset
    _write_network(folder, network, data)
    earlier = [start / FINGERPRINTS] if start and (start / FINGERPRINTS).exists() else []
    write_fingerprints(folder / FINGERPRINTS, data.texts, earlier)
    config = ModelConfig(
        text=preset.text,
        labels=list(network.tagger.labels),
        decoder=network.tagger.decoder(),
        batched=runs_in_batches(network),
        rules=preset.export.rules,
        search=preset.export.search,
    )
    draft = Draft(
        folder,
        preset,
        network.vocabularies,
        config,
        development=data.development,
        corrected_development=data.corrected_development if _can_rerank(preset) else {},
        held_aside=data.held_aside,
        examples=data.as_written,
        storable=data.storable,
    )
    for head in network.heads.values():
        head.write(draft)
    if start and preset.export.keep_calibration:
        keep_operating_point(draft, start, data.development)
    else:
        if draft.corrected_development:
            write_words(draft)
        calibrate(draft)
    made_by = {
        "cged": __version__,
        "preset": preset.model_dump(mode="json"),
        "seed": run.seed,
        "teachers": run.teachers,
        "started_from": run.started_from,
        "data": {"digest": data.digest, "units": data.account},
        "best_epoch": run.progress.best_epoch,
        "scores": draft.scores,
    }
    return write_config(draft, made_by)


def write_config(draft: Draft, made_by: dict[str, Any]) -> ModelConfig:
    config = draft.config.model_copy(update={"made_by": made_by})
    write_text(draft.folder / files.CONFIG, config.as_stored(indent=1) + "\n")
    return config


def _can_rerank(preset: Preset) -> bool:
    return "answer" in preset.heads and preset.text.tokens == "character"


def _write_network(folder: Path, network: Network, data: TrainingData) -> None:
    settings = network.preset.export
    annotated = data.pools["annotated"].examples
    samples = [example.forms for example in annotated[:: len(annotated) // _SAMPLES + 1]]
    exported, places = in_integers(network, samples) if settings.quantise else (network, {})
    graph = to_onnx(exported)
    if settings.quantise:
        quantise(graph, network.encoder, settings.rounding_step)
    write_trainable(folder, network, graph, places)
    for name, content in pack_weights(graph) if settings.rounding_step else ():
        (folder / name).write_bytes(content)
    (folder / files.NETWORK).write_bytes(graph.SerializeToString())
    columns = {head.column for head in network.heads.values()}
    needed = {n: words.entries for n, words in network.vocabularies.items() if n not in columns}
    files.write_json(folder / files.VOCABULARIES, needed)
