"""Giving an exported model its operating point, and its development score."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from cged.annotation import Document
from cged.atomic import write_text
from cged.diagnosis.diagnoser import Diagnoser
from cged.diagnosis.folder import CONFIG, TRIGRAMS, ModelConfig
from cged.scoring.scores import score
from cged.training.data.gathering import TrainingData
from cged.training.parts import Draft
from cged.training.tuning.fixes import tune_fixes
from cged.training.tuning.thresholds import Development
from cged.training.tuning.word_list import write_words


def tune_operating_point(draft: Draft, data: TrainingData) -> None:
    """Fixes are weighed where the model suggests them, and there are corrections to judge by."""
    suggests = (draft.folder / TRIGRAMS).exists() and draft.preset.text.tokens == "character"
    if suggests and data.corrected_development:
        write_words(draft)
        tune_fixes(draft, data.development, data.corrected_development)
        return
    development = Development(data.development, draft.preset.text)
    readings = draft.runner.read(development.sentences)
    tuned = development.tune([reading.apart() for reading in readings], draft.preset.export)
    draft.config = draft.config.model_copy(update={"operating_point": tuned.point})
    _record(draft, tuned.score, tuned.fpr)


def keep_operating_point(draft: Draft, start: ModelConfig, development: Sequence[Document]) -> None:
    """A few essays cannot fit it better than the development sets did."""
    kept = {"operating_point": start.operating_point, "answer_bonuses": start.answer_bonuses}
    draft.config = draft.config.model_copy(update=kept)
    write_text(draft.folder / CONFIG, draft.config.as_stored())
    diagnoser = Diagnoser(draft.folder, threads=torch.get_num_threads())
    scores = score(development, diagnoser.diagnose_many(development))
    _record(draft, scores.position.f1 if scores.language == "zh" else scores.token.f05, scores.fpr)


def _record(draft: Draft, figure: float, fpr: float) -> None:
    measure = "position_f1" if draft.preset.text.language == "zh" else "f0.5"
    draft.scores["development"] = {measure: round(figure, 4), "fpr": round(fpr, 4)}
