"""What each lever adds on the development set. Rows that have a result are skipped.

python -m eval.levers [ROW...]
"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from cged.atomic import write_text
from cged.training import checkpoint, runs
from cged.training.data import TrainingData, gather
from cged.training.hardware import hardware
from cged.training.predicting import find_candidates
from cged.training.preset import Preset, load_preset
from cged.training.sources import Files
from cged.training.tuning import Development

RESULTS = Path(__file__).parent / "results" / "levers"
RUNS = Path("runs", "levers")


class Row(NamedTuple):
    title: str
    preset: str
    changes: dict[str, Any]
    teacher: str | None = None


def _stage(epochs: int, rate: float, batch: int, **mix: float) -> dict[str, Any]:
    return {
        "epochs": epochs,
        "mix": {pool.replace("_", "-"): share for pool, share in mix.items()},
        "learning_rate": 10 * rate,
        "pretrained_learning_rate": rate,
        "schedule": "linear",
        "batch_tokens": batch,
    }


_PAIRS = {"annotated": 0.5, "corrected": 0.5, "pairs": 1, "other_corrected": 0.5}
_TOCFL = {**_PAIRS, "related": 1}
_INJECTED = {**_TOCFL, "native": 0.25, "injected": 1, "injected_native": 0.25}
_ALONE = _stage(3, 1e-4, 4096, annotated=1, corrected=0.7)
_SECOND = _stage(2, 4e-5, 4096, annotated=1, corrected=0.7, native=0.05)
_STUDENT = _stage(2, 1.5e-4, 8192, **{**_INJECTED, "unlabelled": 0.5})


def _bare(*stages: dict[str, Any]) -> dict[str, Any]:
    return {"heads": False, "stages": stages}


def _first(epochs: int, mix: dict[str, float]) -> dict[str, Any]:
    return _stage(epochs, 1e-4, 8192, **mix)


ROWS = {
    "base": Row(
        "Six layers, annotated HSK and its corrections",
        "bert",
        {**_bare(_ALONE), "training": {"average_decay": 0}},
    ),
    "averaged": Row("+ averaged weights", "bert", _bare(_ALONE)),
    "pairs": Row("+ aligned pairs first", "bert", _bare(_first(2, _PAIRS), _SECOND)),
    "tocfl": Row("+ TOCFL", "bert", _bare(_first(2, _TOCFL), _SECOND)),
    "injected": Row(
        "+ injected mistakes and native text", "bert", _bare(_first(2, _INJECTED), _SECOND)
    ),
    "heads": Row(
        "+ sentence and suggestion heads", "bert", {"stages": [_first(2, _INJECTED), _SECOND]}
    ),
    "twelve": Row("+ all twelve layers", "teacher", {"stages": [_first(2, _INJECTED), _SECOND]}),
    "longer": Row(
        "+ three times the injected mistakes",
        "teacher",
        {"stages": [_first(2, {**_INJECTED, "injected": 3, "injected_native": 1}), _SECOND]},
    ),
    "distilled-six": Row(
        "Six whole layers, distilled from twelve",
        "bert",
        {"stages": [{**_STUDENT, "epochs": 3}], "training": {"teacher_share": 0.9}},
        "twelve",
    ),
    "distilled-narrow": Row(
        "Twelve narrow layers, distilled from twelve", "accurate", {}, "twelve"
    ),
    "bilstm": Row("Character BiLSTM, no teacher", "fast", {}),
}


def preset_of(name: str) -> Preset:
    return load_preset(ROWS[name].preset, ROWS[name].changes)


def measure(name: str, data: TrainingData) -> dict[str, Any]:
    """Train a row, then read its best epoch in each of the ways that spans can be chosen."""
    row, preset = ROWS[name], preset_of(name)
    with hardware() as machine:
        teachers = [RUNS / row.teacher] if row.teacher else []
        runs.fit(preset, data, RUNS / name, machine, teachers=teachers, resume=True)
    development = Development(data.development, preset.text)
    weights = checkpoint.best_network(RUNS / name).to(machine.device)
    result: dict[str, Any] = {"title": row.title, "device": machine.device.type}
    for choice, tuned in (("best-path", False), ("best-path", True), ("probability", True)):
        weights.tagger.choice = choice
        settings = preset.export.model_copy(update={"tune_thresholds": tuned})
        _, f1, fpr = development.tune(find_candidates(weights, development.sentences), settings)
        result[f"{choice}{', tuned' * tuned}"] = {"f1": round(f1, 4), "fpr": round(fpr, 4)}
    return result


def main(names: list[str]) -> None:
    missing = [name for name in ROWS if not (RESULTS / f"{name}.json").exists()]
    data = None
    for name in names or missing:
        data = data or gather(load_preset("teacher"), Files())
        write_text(RESULTS / f"{name}.json", json.dumps(measure(name, data), indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
