"""What each lever adds on the development set. Rows that have a result are not trained again.

    python -m eval.levers            everything
    python -m eval.levers decoding   only the ways of choosing spans, which need no training

The training levers are tried on a small BiLSTM, which takes minutes where BERT takes an hour.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from typing import Any

from cged.atomic import write_text
from cged.diagnosis import folder as files
from cged.diagnosis.candidates import CandidateFinder
from cged.diagnosis.runner import Runner
from cged.training import checkpoint, runs
from cged.training.data import TrainingData, gather
from cged.training.hardware import hardware
from cged.training.preset import ExportSettings, load_preset
from cged.training.sources import Files
from cged.training.tuning import Development
from eval.experiments import RESULTS, RUNS, figure, gold
from eval.pages import publish, table

PAGE = "../eval/README.md"
_TRAINED = RESULTS / "levers.json"
_SMALL = {
    "encoder": {"embedding": 64, "bigram_embedding": 0, "hidden": 96, "layers": 1},
    "heads": False,
}
_HSK = {"annotated": 1, "corrected": 0.6}


def _stages(first: dict[str, float]) -> dict[str, Any]:
    mixes = [(4, {**_HSK, **first}, 8e-3), (3, _HSK, 4e-3)]
    common = {"schedule": "linear", "batch_tokens": 1024}
    return {"stages": [{"epochs": n, "mix": m, "learning_rate": r, **common} for n, m, r in mixes]}


ROWS = {
    "Annotated HSK and its corrections": {**_stages({}), "training": {"average_decay": 0}},
    "+ averaged weights": _stages({}),
    "+ aligned pairs first": _stages({"pairs": 1}),
    "+ TOCFL": _stages({"pairs": 1, "related": 1}),
    "+ injected mistakes": _stages({"pairs": 1, "related": 1, "injected": 1}),
}


def train_row(title: str, data: TrainingData) -> float | None:
    folder = RUNS / "levers" / str(list(ROWS).index(title))
    with hardware() as machine:
        runs.fit(load_preset("fast", {**_SMALL, **ROWS[title]}), data, folder, machine, resume=True)
    return checkpoint.read_run(folder).progress.best_score


def training() -> None:
    results = json.loads(_TRAINED.read_bytes()) if _TRAINED.exists() else {}
    data = None
    for title in ROWS:
        if title not in results:
            data = data or gather(load_preset("fast"), Files())
            results[title] = train_row(title, data)
            write_text(_TRAINED, json.dumps(results, indent=1) + "\n")
    rows = ([title, figure(results[title])] for title in ROWS)
    publish(PAGE, "training levers", table(["Small BiLSTM", "Position F1"], rows))


def _ways_of_choosing(model: str) -> Iterator[tuple[str, str]]:
    folder = files.locate(model)
    config, vocabularies = files.read_config(folder), files.read_vocabularies(folder)
    development = Development(gold("hsk2017-test"), config.text)
    runner = Runner(folder, config, vocabularies)
    outputs = runner.map(lambda s: runner.outputs([s.tokens.forms]), development.sentences)
    for title, choice, tuned, heads in (
        ("The CRF's best path", "best-path", False, ["emissions"]),
        ("+ thresholds", "best-path", True, ["emissions"]),
        ("Spans by probability, with thresholds", "probability", True, ["emissions"]),
        ("+ the sentence head", "probability", True, ["emissions", "sentence"]),
    ):
        decoder = config.decoder.model_copy(update={"choice": choice})
        finder = CandidateFinder(config.labels, decoder, vocabularies["tokens"])
        found = [
            finder.find([sentence], {name: output[name] for name in heads})[0]
            for sentence, output in zip(development.sentences, outputs, strict=True)
        ]
        settings = ExportSettings(**config.made_by["preset"]["export"] | {"tune_thresholds": tuned})
        _, f1, fpr = development.tune(found, settings)
        yield title, f"{figure(f1)} at {figure(fpr)}"


def decoding() -> None:
    accurate, fast = (dict(_ways_of_choosing(model)) for model in files.BUNDLED_NAMES)
    rows = ([title, accurate[title], fast[title]] for title in accurate)
    publish(PAGE, "decoding levers", table(["Position F1 at FPR", "`accurate`", "`fast`"], rows))


if __name__ == "__main__":
    decoding()
    if sys.argv[1:] != ["decoding"]:
        training()
