"""What each lever adds on the development set. Rows that have a result are not trained again.

    python -m eval.levers            everything
    python -m eval.levers decoding   only the ways of choosing spans, which need no training

The training levers are tried on a small BiLSTM, which takes minutes where BERT takes hours.
"""

from __future__ import annotations

import shutil
import sys
from collections.abc import Iterator

from cged.diagnosis.model_folder import files
from cged.diagnosis.model_folder.versions import read_config, read_vocabularies
from cged.diagnosis.proposers.tagger.candidates import CandidateFinder
from cged.diagnosis.proposers.tagger.runner import Runner
from cged.training import checkpoint, runs
from cged.training.calibration.thresholds import Development
from cged.training.data.gathering import TrainingData, gather
from cged.training.export.writing import export
from cged.training.fitting.hardware import hardware
from cged.training.preset import load_preset
from cged.training.sources import Files
from eval.experiments import RUNS, Experiment, difference, figure, gold
from eval.pages import publish, table

PAGE = "levers.md"
DEVELOPMENT = "hsk2017-test"
_SMALL = {
    "encoder": {"kind": "bilstm", "embedding": 64, "hidden": 96, "dropout": 0.1},
    "heads": False,
    "export": {"max_fpr": 0.27},
}


def _row(name: str, first: dict[str, float]) -> Experiment:
    common = {"schedule": "linear", "batch_tokens": 1024}
    stages = [
        {"epochs": 1, "mix": first, "learning_rate": 1e-2},
        {"epochs": 1, "mix": {"annotated": 2, "corrected": 1.0}, "learning_rate": 5e-3},
    ]
    changes = {**_SMALL, "stages": [stage | common for stage in stages]}
    return Experiment(f"lever-{name}", (DEVELOPMENT,), "bert", changes)


# Each row's first stage has about 3.4 million tokens, so that none gains just by training longer.
BASE = _row("none", {"annotated": 3, "corrected": 1.5})
UNAVERAGED = Experiment("lever-unaveraged", (DEVELOPMENT,))
ROWS = {
    "Aligned pairs first": _row("pairs", {"annotated": 1.0, "corrected": 1.0, "pairs": 2.6}),
    "TOCFL first": _row("tocfl", {"annotated": 1.6, "corrected": 0.8, "related": 3.4}),
    "Injected mistakes first": _row(
        "injected", {"annotated": 1.0, "corrected": 0.4, "injected": 1.24}
    ),
}


def train_row(row: Experiment, data: TrainingData) -> None:
    folder = RUNS / row.name
    with hardware() as machine:
        runs.fit(load_preset(row.preset, row.changes), data, folder, machine, resume=True)
    if row is BASE:
        plain = RUNS / UNAVERAGED.name
        shutil.copytree(folder, plain, dirs_exist_ok=True)
        last_weights = checkpoint.read_tensors(folder, "network")
        checkpoint.save(plain, checkpoint.read_run(folder), {"best": last_weights})
        export(plain, data)
        UNAVERAGED.record(*UNAVERAGED.finished(plain, 1))
    export(folder, data)
    row.record(*row.finished(folder, 1))


def training() -> None:
    if missing := [row for row in (BASE, *ROWS.values()) if not row.path.exists()]:
        data = gather(load_preset("bert"), Files())
        for row in missing:
            train_row(row, data)
    base = BASE.scores(DEVELOPMENT)
    rows = [["Annotated HSK and its corrections", figure(base.position.f1), figure(base.fpr), ""]]
    for title, row in {"Weights not averaged": UNAVERAGED, **ROWS}.items():
        scores = row.scores(DEVELOPMENT)
        change = difference(base, scores, "position")
        rows.append([title, figure(scores.position.f1), figure(scores.fpr), change])
    header = ["Small BiLSTM", "Position F1", "FPR", "Against the first row"]
    publish(PAGE, "training levers", table(header, rows))


def _ways_of_choosing(model: str) -> Iterator[tuple[str, str]]:
    folder = files.locate(model)
    config, vocabularies = read_config(folder), read_vocabularies(folder)
    development = Development(gold(DEVELOPMENT), config.text)
    runner = Runner(folder, config, vocabularies)
    outputs = runner.map(lambda s: runner.outputs([s.tokens.forms]), development.sentences)
    both = ["emissions", "sentence"]
    for title, choice, tuned, heads, vote in (
        ("The CRF's best path", "best-path", False, both[:1], False),
        ("+ thresholds", "best-path", True, both[:1], False),
        ("Spans by probability, with thresholds", "probability", True, both[:1], False),
        ("+ the sentence head", "probability", True, both, False),
        ("+ the likeliest span's say in that", "probability", True, both, True),
    ):
        decoder = config.decoder.model_copy(update={"choice": choice, "spans_vote": vote})
        finder = CandidateFinder(config.labels, decoder, vocabularies["tokens"], config.search)
        found = [
            finder.find([sentence], {name: output[name] for name in heads})[0]
            for sentence, output in zip(development.sentences, outputs, strict=True)
        ]
        settings = load_preset(model, {"export": {"tune_thresholds": tuned}}).export
        _, f1, fpr = development.tune(found, settings)
        yield title, f"{figure(f1)} at {figure(fpr)}"
    reranked = config.made_by["scores"]["development"].values()
    yield "+ the character head and the reranker", " at ".join(map(figure, reranked))


def decoding() -> None:
    accurate, fast = (dict(_ways_of_choosing(model)) for model in files.BUNDLED_NAMES)
    rows = ([title, accurate[title], fast[title]] for title in accurate)
    publish(PAGE, "decoding levers", table(["Position F1 at FPR", "`accurate`", "`fast`"], rows))


if __name__ == "__main__":
    decoding()
    if sys.argv[1:] != ["decoding"]:
        training()
