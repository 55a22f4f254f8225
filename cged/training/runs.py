"""A training run from start to finish: its folder, its data, the loop and the export."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.files import CONFIG
from cged.errors import CgedError, InputError
from cged.training import checkpoint
from cged.training.calibration.comparing import warn_if_below_bundled
from cged.training.checkpoint import CHECKPOINT, Run, model_name
from cged.training.data.gathering import TrainingData, gather
from cged.training.data.vocabularies import build_vocabularies
from cged.training.distillation.teacher_models import TeacherModels
from cged.training.encoders import ENCODERS
from cged.training.encoders.pretrained import Pretrained
from cged.training.export.writing import export
from cged.training.fitting.hardware import Hardware, hardware
from cged.training.fitting.loop import Loop
from cged.training.fitting.run_folder import claimed
from cged.training.network import head_classes, registered
from cged.training.preset import NEED_A_TEACHER, Preset, load_preset, names
from cged.training.sources import Files
from cged.training.starting import StartingModel

log = logging.getLogger(__name__)


def train(
    preset: Preset,
    files: Files,
    out: Path,
    *,
    seed: int = 1,
    teachers: Sequence[Path] = (),
    start: StartingModel | None = None,
    resume: bool = False,
    device: str = "auto",
    threads: int | None = None,
    deterministic: bool = True,
    exports: bool = True,
    compare: bool = False,
) -> ModelConfig | None:
    """Train, and leave a model folder in `out`. Under torchrun, one process returns its config."""
    ignored_sets = []
    if resume and (out / CHECKPOINT).exists():
        saved = checkpoint.read_run(out)
        preset = _as_started(preset, saved.preset, start)
        ignored_sets = checkpoint.ignored_sets(saved, files.corpora)
    _check_parts(preset, teachers)
    _check_start(preset, start, out)
    with ExitStack() as held:
        with hardware(device, threads, deterministic=deterministic) as machine:
            if machine.leads:
                held.enter_context(claimed(out, resume=resume))
            machine.wait_for_others()
            data = gather(preset, files, ignored_sets)
            fit(
                preset, data, out, machine, seed=seed, teachers=teachers, start=start, resume=resume
            )
            machine.wait_for_others()
        if not (machine.leads and exports):
            return None
        config = export(out, data, start.folder if start else None)
    if compare:
        known = None if files.train or files.dev else preset.data.development
        warn_if_below_bundled(config, data.development, known)
    return config


def fit(
    preset: Preset,
    data: TrainingData,
    out: Path,
    machine: Hardware,
    *,
    seed: int = 1,
    teachers: Sequence[Path] = (),
    start: StartingModel | None = None,
    resume: bool = False,
) -> Loop:
    """Train to a finished checkpoint, with no export."""
    teacher_models = TeacherModels.read(teachers, preset, machine.device) if teachers else None
    vocabularies = build_vocabularies(preset, data)
    if start:
        vocabularies |= start.network.vocabularies
    if teacher_models:
        shared = teacher_models.vocabularies(vocabularies)
        if start and any(shared[n].entries != vocabularies[n].entries for n in vocabularies):
            raise InputError(start.folder, f"has other vocabularies than {teachers[0]}")
        vocabularies = shared
        if preset.training.start_from_teacher and not teacher_models.starting_point:
            log.warning("the teacher is no run with this encoder and heads, so it only teaches")
    run = Run(
        preset=preset,
        seed=seed,
        data_digest=data.digest,
        ignored_sets=data.ignored_sets,
        teachers=[model_name(folder) for folder in teachers],
        started_from=start.name if start else None,
        vocabularies={name: vocabulary.entries for name, vocabulary in vocabularies.items()},
    )
    resume = resume and (out / CHECKPOINT).exists()
    if resume:
        run = _continuation(checkpoint.read_run(out), run, out)
    if start and preset.training.start_teaches and not teachers:
        teacher_models = TeacherModels.of_start(start.network, preset, machine.device)
    loop = Loop(run, data, teacher_models, machine, out, resume=resume, start=start)
    machine.wait_for_others()
    loop.fit()
    return loop


def _check_parts(preset: Preset, teachers: Sequence[Path]) -> None:
    """Find what can be found before the data is read, or hours are spent on earlier stages."""
    encoder = registered(ENCODERS, preset.encoder.kind, "encoder")
    head_classes(preset)
    for key in ("width", "frozen_layers"):
        if any(getattr(s, key) for s in preset.stages) and not issubclass(encoder, Pretrained):
            raise CgedError(f"`{key}` needs a pretrained encoder")
    for folder in teachers:
        model_name(folder)
    if not teachers and (preset.training.start_from_teacher or preset.pools & NEED_A_TEACHER):
        log.warning("the preset %s is meant for a --teacher, and trains without one", preset.name)


def _check_start(preset: Preset, start: StartingModel | None, out: Path) -> None:
    if start and start.folder.resolve() == out.resolve():
        raise CgedError(f"{out} is the model to start from: choose another --out")
    if preset.export.keep_calibration and not (start and (start.folder / CONFIG).exists()):
        raise CgedError(f"the preset {preset.name} needs --init, with a finished model")


def _as_started(asked: Preset, saved: Preset, start: StartingModel | None) -> Preset:
    """A bundled preset may have changed with cged since a run was started from it."""
    if asked.name != saved.name or asked.name not in names():
        return asked
    bundled = load_preset(asked.name, over=start.preset if start else None)
    recipe = asked.with_epochs(1)
    if recipe != bundled.with_epochs(1) or recipe == saved.with_epochs(1):
        return asked
    log.warning("going on with the preset %s as it was when this run started", saved.name)
    return saved if asked == bundled else saved.with_epochs(asked.stages[-1].epochs)


def _continuation(saved: Run, asked: Run, out: Path) -> Run:
    """Only the number of epochs may change."""
    differences = {
        "the preset": saved.preset.with_epochs(1) != asked.preset.with_epochs(1),
        "the data": saved.data_digest != asked.data_digest,
        "the seed": saved.seed != asked.seed,
        "the teachers": saved.teachers != asked.teachers,
        "the model to start from": saved.started_from != asked.started_from,
    }
    if changed := [name for name, differs in differences.items() if differs]:
        raise CgedError(
            f"{out} cannot be resumed: {' and '.join(changed)} changed since it was started. "
            "Repeat the first command with --resume, or choose another --out"
        )
    renewed = ("preset", "format_version", "ignored_sets")
    return saved.model_copy(update={key: getattr(asked, key) for key in renewed})
