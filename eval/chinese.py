"""Zhou and Zhou's table, with the leak and without. It resumes where it stopped.

python -m eval.chinese            train what has no result, then draw the tables
python -m eval.chinese --tables   only draw them
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from cged.datasets import catalogue
from cged.scoring.scores import Scores
from cged.text.script import han_only
from cged.training.preset import load_preset
from eval.experiments import Experiment, Predictor, difference, figure, scores_of, with_interval
from eval.pages import publish, table

PAGE = "papers.md"
TESTS = {"hsk2016-test": "2016", "hsk2018-test": "2018", "hsk2020-test": "2020"}
LEVELS = ("detection", "identification", "position")
EPOCHS = 5
"""The presets allow 12."""
LEAK = {"data": {"annotated": ["hsk2016-train", "hsk2017-train"], "drop_recurring": False}}
UNTIL_STALLED = {"training": {"patience": 6}}
PUBLISHED = {
    "Feature CRF": (".567", ".339", ".195"),
    "BiLSTM-CRF": (".669", ".495", ".330"),
    "Multitask": (".692", ".541", ".366"),
}


def _feature_crf(changes: dict[str, Any]) -> Predictor:
    from eval.baselines import feature_crf

    return feature_crf(load_preset("bilstm-crf", changes))


def _lookup() -> Predictor:
    from eval.baselines import lookup

    return lookup()


def _seeds(name: str, preset: str, changes: dict[str, Any]) -> list[Experiment]:
    return [
        Experiment(f"{name}-{seed}", tuple(TESTS), preset, changes, seed, EPOCHS)
        for seed in (1, 2, 3)
    ]


_2016 = ("hsk2016-test",)
AS_PUBLISHED = {
    "Lookup, no model": Experiment("leak-lookup", _2016, system=_lookup),
    "Feature CRF": Experiment("leak-feature-crf", _2016, system=lambda: _feature_crf(LEAK)),
    "BiLSTM-CRF": Experiment("leak-bilstm-crf", _2016, "bilstm-crf", LEAK, epochs=EPOCHS),
    "Multitask": Experiment("leak-multitask", _2016, "multitask", LEAK, epochs=EPOCHS),
    "Multitask, in full": Experiment(
        "leak-multitask-in-full", _2016, "multitask", LEAK | UNTIL_STALLED, epochs=100
    ),
}
CLEAN = {
    # Its training is convex, so it has no seed.
    "Feature CRF": [Experiment("feature-crf", tuple(TESTS), system=lambda: _feature_crf({}))],
    "BiLSTM-CRF": _seeds("bilstm-crf", "bilstm-crf", {}),
    "Multitask": _seeds("multitask", "multitask", {}),
    "Multitask, α fixed at 1": _seeds("fixed-alpha", "multitask", {"tagger": {"weight": 1}}),
}
COMPARISONS = (
    ("Feature CRF", "BiLSTM-CRF"),
    ("BiLSTM-CRF", "Multitask"),
    ("Multitask, α fixed at 1", "Multitask"),
)


def experiments() -> list[Experiment]:
    """Every system's first seed comes before any second one."""
    first, *later = zip_longest(*CLEAN.values())
    return [e for group in (first, AS_PUBLISHED.values(), *later) for e in group if e]


def _as_published() -> Iterator[list[str]]:
    for title, experiment in AS_PUBLISHED.items():
        scores = scores_of([experiment], *_2016)
        published = PUBLISHED.get(title.removesuffix(", in full"), ("none",) * 3)
        if scores is None:
            yield [title, *(f"not run / {theirs}" for theirs in published), ""]
            continue
        ours = [figure(scores.detection.f1), figure(scores.identification.f1)]
        ours.append(with_interval(scores, "position"))
        yield [
            title,
            *(f"{a} / {b}" for a, b in zip(ours, published, strict=True)),
            figure(scores.fpr),
        ]


def _memorised() -> Iterator[list[str]]:
    names = LEAK["data"]["annotated"]
    seen = {han_only(unit.text or "") for name in names for unit in catalogue.load(name)}
    parts = (
        lambda unit: han_only(unit.text or "") in seen,
        lambda unit: han_only(unit.text or "") not in seen,
    )
    for title, experiment in AS_PUBLISHED.items():
        cells = [figure(experiment.scores(*_2016, part).position.f1) for part in parts]
        yield [title, experiment.best_epoch() if experiment.preset else "", *cells]


def _clean() -> Iterator[list[str]]:
    for test, year in TESTS.items():
        for title, seeds in CLEAN.items():
            each = [figure(e.scores(test).position.f1) for e in seeds if e.path.exists()]
            yield [year, title, *_levels(scores_of(seeds, test)), ", ".join(each)]


def _levels(scores: Scores | None) -> list[str]:
    if scores is None:
        return ["not run", "", "", ""]
    others = (figure(scores.counts(level).f1) for level in LEVELS[:2])
    return [*others, with_interval(scores, "position"), figure(scores.fpr)]


def _paired() -> Iterator[list[str]]:
    for first, second in COMPARISONS:
        leaky = [AS_PUBLISHED.get(name) for name in (first, second)]
        scores = [e and scores_of([e], *_2016) for e in leaky]
        yield [
            f"{second}, less {first}",
            difference(*scores, "position") if all(leaky) else "",
            *(
                difference(
                    scores_of(CLEAN[first], test), scores_of(CLEAN[second], test), "position"
                )
                for test in TESTS
            ),
        ]


def main(arguments: list[str]) -> None:
    for experiment in experiments() if "--tables" not in arguments else ():
        experiment.run()
    header = ["System", "Detection", "Identification", "Position", "FPR"]
    publish(PAGE, "chinese as published", table(header, _as_published()))
    split = ["Position F1", "Epoch kept", "Texts that it trained on", "The rest"]
    publish(PAGE, "chinese memorised", table(split, _memorised()))
    publish(PAGE, "chinese clean", table(["Test", *header, "Position by seed"], _clean()))
    header = ["Position F1", "2016 with the leak", *TESTS.values()]
    publish(PAGE, "chinese paired", table(header, _paired()))


if __name__ == "__main__":
    main(sys.argv[1:])
