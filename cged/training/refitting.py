"""What `cged export` does: calibrating a trained model again, without training it."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from cged import __version__
from cged.annotation import Document
from cged.diagnosis.model_folder import files
from cged.diagnosis.model_folder.config import FORMAT_VERSION, ModelConfig, OperatingPoint
from cged.diagnosis.model_folder.files import CONFIG
from cged.diagnosis.model_folder.versions import RERANKERS, read_config, read_vocabularies
from cged.errors import CgedError, InputError
from cged.training import checkpoint
from cged.training.calibration.operating_point import calibrate
from cged.training.checkpoint import CHECKPOINT, Run
from cged.training.data.gathering import gather
from cged.training.export.writing import FILES, write_config, write_model
from cged.training.fitting.hardware import hardware
from cged.training.fitting.run_folder import locked
from cged.training.older_presets import upgraded
from cged.training.parts import Draft
from cged.training.preset import Preset, load_preset
from cged.training.sources import Files, calibration_sets, digest_of, held_aside_again

_REFITTED = {CONFIG, *RERANKERS}
_SETTINGS = {
    "data": {"development", "corrected_development"},
    "export": set(Preset.model_fields["export"].default.model_dump())
    - {"choice", "quantise", "rounding_step", "least_trigram_count", "keep_calibration"},
}
"""The keys of a preset that a refit may change. The others shaped the files that it keeps."""


def refit(
    model: Path,
    out: Path,
    given: Files,
    *,
    preset: str | None = None,
    force: bool = False,
    threads: int | None = None,
) -> ModelConfig:
    """Write `model` to `out` with a new reranker and thresholds.

    `preset` names the calibration sets and settings, in place of those that the model records.
    """
    run = checkpoint.read_run(model) if (model / CHECKPOINT).exists() else None
    config = read_config(files.locate(model)) if (model / CONFIG).exists() or not run else None
    _check_out(model, out, force)
    with locked(out), hardware("cpu", threads), files.drafting(out) as draft:
        if run and not (config and config.made_by.get("best_epoch") == run.progress.best_epoch):
            config = _export_checkpoint(model, run, draft, given, preset)
        else:
            assert config
            config = _refit_folder(model, config, draft, given, preset)
        written = {path.name for path in draft.iterdir()}
    for stale in (path for name in FILES for path in out.glob(name) if path.name not in written):
        stale.unlink()
    return config


def _check_out(model: Path, out: Path, force: bool) -> None:
    if out.resolve() == model.resolve():
        raise CgedError(f"{out} is the model to export: choose another --out")
    if (out / CHECKPOINT).exists():
        raise CgedError(f"{out} holds a run: choose another --out")
    there = (path for name in FILES for path in out.glob(name) if path.stat().st_size)
    if not force and (path := next(there, None)):
        raise CgedError(f"{path} exists: add --force to replace it, or choose another --out")


def _export_checkpoint(
    model: Path, run: Run, folder: Path, given: Files, preset: str | None
) -> ModelConfig:
    """For a run that stopped before its best epoch was exported. Its counts need its corpora."""
    advice = "to export it, repeat its `cged train` command with --resume"
    if run.started_from:
        raise InputError(model, f"is an unfinished run that started from another model: {advice}")
    network, chosen = checkpoint.best_network(model), _chosen(run.preset, preset)
    data = gather(chosen, given, checkpoint.ignored_sets(run, given.corpora))
    if data.digest != run.data_digest:
        raise InputError(model, f"is an unfinished run on other data than these corpora: {advice}")
    return write_model(folder, run.model_copy(update={"preset": chosen}), network, data)


def _refit_folder(
    model: Path, config: ModelConfig, folder: Path, given: Files, preset: str | None
) -> ModelConfig:
    made_by, chosen = config.made_by, _chosen(_recorded_preset(model, config), preset)
    reranks = (model / files.WORDS).exists()
    development, corrected = calibration_sets(chosen, given, corrected=reranks)
    held_aside = held_aside_again(chosen, given, made_by) if corrected else []
    for path in (path for name in FILES if name not in _REFITTED for path in model.glob(name)):
        shutil.copyfile(path, folder / path.name)
    draft = Draft(
        folder,
        chosen,
        read_vocabularies(model),
        config.model_copy(
            update={
                "format_version": FORMAT_VERSION,
                "operating_point": OperatingPoint(),
                "rules": chosen.export.rules,
                "search": chosen.export.search,
            }
        ),
        development=development,
        corrected_development=corrected,
        held_aside=held_aside,
    )
    calibrate(draft)
    sets: dict[str, list[Document]] = {
        given.dev.name if given.dev else chosen.data.development: development,
        **corrected,
        "held-aside": held_aside,
    }
    used = {
        "cged": __version__,
        "preset": chosen.model_dump(mode="json", include=_SETTINGS),
        "digest": digest_of(sets.values()),
        "units": {name: len(documents) for name, documents in sets.items()},
    }
    # Only the answers' ranking is not fitted again, so only its score still holds.
    kept = {
        name: s for name, s in made_by.get("scores", {}).items() if name == "held_aside_answers"
    }
    return write_config(draft, made_by | {"scores": kept | draft.scores, "refit": used})


def _recorded_preset(model: Path, config: ModelConfig) -> Preset:
    try:
        preset = Preset.model_validate(upgraded(config.made_by["preset"]))
        return _with_settings(preset, config.made_by.get("refit", {}).get("preset", {}))
    except (ValidationError, KeyError, TypeError) as error:
        raise InputError(model / CONFIG, "does not record the preset that made it") from error


def _chosen(own: Preset, name: str | None) -> Preset:
    if name is None:
        return own
    return _with_settings(own, load_preset(name, over=own).model_dump(include=_SETTINGS))


def _with_settings(preset: Preset, settings: dict[str, Any]) -> Preset:
    content = preset.model_dump()
    return Preset.model_validate(content | {k: content[k] | v for k, v in settings.items()})
