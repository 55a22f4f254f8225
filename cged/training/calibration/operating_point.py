"""Giving an exported model its operating point, and its development score."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path

import torch

from cged.annotation import Document
from cged.atomic import write_text
from cged.diagnosis.arrays import logit, sigmoid
from cged.diagnosis.diagnoser import Diagnoser
from cged.diagnosis.model_folder.files import (
    CONFIG,
    LEXICON,
    RERANKER,
    write_arrays,
)
from cged.diagnosis.model_folder.versions import read_config, read_reranker
from cged.scoring.scores import score
from cged.training.calibration.chances import calibrate_reranker
from cged.training.calibration.habits import write_habits
from cged.training.calibration.thresholds import Development
from cged.training.parts import Draft

_BOLDER = 0.5
"""The log odds that fine-tuning adds to chances on learners-dev. Sure needs that much more."""


def calibrate(draft: Draft) -> None:
    """Fit the reranker, where there are corrections to judge it by, and the thresholds."""
    if draft.corrected_development:
        calibrate_reranker(draft)
        return
    development = Development(draft.development, draft.preset.text)
    tuned = development.tune(draft.runner.predict(development.sentences), draft.preset.export)
    draft.config = draft.config.model_copy(update={"operating_point": tuned.point})
    _record(draft, tuned.score, tuned.fpr)


def keep_operating_point(draft: Draft, start: Path, development: Sequence[Document]) -> None:
    """A few essays cannot fit it better than the development sets did."""
    config = read_config(start)
    for path in (start / name for name in LEXICON if (start / name).exists()):
        shutil.copyfile(path, draft.folder / path.name)
    point = config.operating_point
    kept = {name: getattr(config, name) for name in ("answer_bonuses", "counted", "search")}
    draft.config = draft.config.model_copy(update=kept | {"operating_point": point})
    if point.sure_threshold is not None:
        write_arrays(draft.folder / RERANKER, read_reranker(start, config))
        raised = config.made_by.get("preset", {}).get("export", {}).get("keep_calibration")
        sure = round(sigmoid(logit(point.sure_threshold) + (0 if raised else _BOLDER)), 3)
        point = point.model_copy(update={"sure_threshold": sure})
        draft.config = draft.config.model_copy(update={"operating_point": point})
        write_habits(draft)
    write_text(draft.folder / CONFIG, draft.config.as_stored())
    diagnoser = Diagnoser(draft.folder, threads=torch.get_num_threads())
    scores = score(development, diagnoser.diagnose_many(development))
    _record(draft, scores.position.f1 if scores.language == "zh" else scores.token.f05, scores.fpr)


def _record(draft: Draft, figure: float, fpr: float) -> None:
    measure = "position_f1" if draft.preset.text.language == "zh" else "f0.5"
    draft.scores["development"] = {measure: round(figure, 4), "fpr": round(fpr, 4)}
