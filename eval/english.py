"""Rei and Yannakoudakis's table, and a pretrained encoder past it. It resumes where it stopped.

    python -m eval.english            train what has no result, then draw the tables
    python -m eval.english --tables   only draw them

Training needs spaCy's en_core_web_sm for tags and relations, and en_core_web_lg for word vectors.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from cged.atomic import replacing
from eval.experiments import RUNS, Experiment, difference, gold, scores_of, with_interval
from eval.pages import publish, table

PAGE = "papers.md"
TESTS = ("fce-dev", "fce-test", "conll2014-0", "conll2014-1")
VECTORS = RUNS / "vectors.bin"
EPOCHS = 5
"""For the rows that are not trained in full."""
BEST_THREE = ("error_type", "part_of_speech", "relation")
_OWN = {"epochs": 12, "mix": {"annotated": 1}, "learning_rate": 1.0}
_CHUNKS = {"corpus": "conll2000-train", "column": "chunk"}
_TAGS = {"corpus": "ewt-train", "column": "pos"}


class Row(NamedTuple):
    title: str
    experiment: Experiment
    published: tuple[float | None, ...] = (None,) * 4
    against: str = "none"


def _heads(*names: str, weight: float | str = 0.1) -> dict[str, Any]:
    return {
        "heads": dict.fromkeys(BEST_THREE, False) | {name: {"weight": weight} for name in names}
    }


def _with(task: dict[str, str], *stages: dict[str, Any]) -> dict[str, Any]:
    return {**_heads("other_task", weight=1), "data": {"other_task": task}, "stages": stages}


def _row(
    name: str, title: str, changes: dict[str, Any], *published: float | None, against: str = "none"
) -> tuple[str, Row]:
    experiment = Experiment(
        f"english-{name}", TESTS, "english", changes, epochs=EPOCHS, vectors=VECTORS
    )
    return name, Row(title, experiment, published or (None,) * 4, against)


_BEFORE = {**_OWN, "epochs": 2, "mix": {"other-task": 1}}
_IN_TURN = {**_OWN, "mix": {"annotated": 1, "other-task": 1}}
_LANGUAGE_MODEL = {
    "heads": {"language_model": {"weight": 0.2, "hidden": 50, "words": 4000, "sampled": 400}}
}
ROWS = dict(
    [
        _row("none", "No auxiliary head", _heads(), 47.6, 43.4, 14.3, 21.9),
        _row("best-three", "Best three", {}, 50.8, 47.7, 17.4, 25.6),
        _row("frequency", "+ frequency", _heads("frequency"), 45.8, 42.7, 14.5, 22.0),
        _row("language", "+ first language", _heads("first_language"), 46.6, 42.8, 14.2, 22.0),
        _row("type", "+ error type", _heads("error_type"), 49.2, 45.5, 16.1, 24.0),
        _row("pos", "+ part of speech", _heads("part_of_speech"), 49.7, 46.0, 17.5, 26.2),
        _row("relation", "+ grammatical relation", _heads("relation"), 48.4, 46.4, 15.7, 22.8),
        _row(
            "after-chunks",
            "Pre-trained on chunks",
            _with(_CHUNKS, _BEFORE, _OWN),
            None,
            42.5,
            15.4,
            22.3,
        ),
        _row(
            "after-tags", "Pre-trained on tags", _with(_TAGS, _BEFORE, _OWN), None, 44.4, 14.1, 20.7
        ),
        _row(
            "with-chunks",
            "Alternating with chunks",
            _with(_CHUNKS, _IN_TURN),
            None,
            30.3,
            13.0,
            17.6,
        ),
        _row("with-tags", "Alternating with tags", _with(_TAGS, _IN_TURN), None, 31.9, 11.5, 14.9),
        _row(
            "learned",
            "Best three, learned weights",
            _heads(*BEST_THREE, weight="learned"),
            against="best-three",
        ),
        _row(
            "language-model", "Best three + language model", _LANGUAGE_MODEL, against="best-three"
        ),
    ]
)


def _in_full(name: str, against: str) -> Row:
    """The same row, trained until its development score stalls."""
    title, experiment, published, _ = ROWS[name]
    longer = replace(experiment, name=f"{experiment.name}-full", epochs=None)
    return Row(f"{title}, in full", longer, published, f"{against}-full")


ROWS |= {
    "none-full": _in_full("none", against="none"),
    "best-three-full": _in_full("best-three", against="none"),
    "roberta": Row(
        "RoBERTa", Experiment("english-roberta", TESTS, "english-bert"), against="best-three-full"
    ),
    "roberta-three": Row(
        "RoBERTa + best three",
        Experiment("english-roberta-three", TESTS, "english-bert", _heads(*BEST_THREE)),
        against="roberta",
    ),
}


def write_vectors() -> None:
    """spaCy's vectors for the words of the training sets, as a word2vec file."""
    import spacy

    vocabulary = spacy.load("en_core_web_lg", exclude=["parser", "ner", "tagger", "tok2vec"]).vocab
    corpora = ("fce-train", _CHUNKS["corpus"], _TAGS["corpus"])
    written = {
        word for name in corpora for unit in gold(name) for word in (unit.text or "").split()
    }
    words = sorted(w for w in written | {w.lower() for w in written} if vocabulary.has_vector(w))
    with replacing(VECTORS) as draft, draft.open("wb") as file:
        file.write(f"{len(words)} {vocabulary.vectors_length}\n".encode())
        for word in words:
            file.write(f"{word} ".encode() + vocabulary.get_vector(word).astype("<f4").tobytes())


def _figures() -> Iterator[list[str]]:
    for row in ROWS.values():
        cells = []
        for test, theirs in zip(TESTS, row.published, strict=True):
            scores = scores_of([row.experiment], test)
            ours = "not run" if scores is None else f"{100 * scores.token.f05:.1f}"
            if scores and test == "fce-test":
                ours = with_interval(scores, "token")
            cells.append(ours if theirs is None else f"{ours} / {theirs}")
        yield [row.title, *cells]


def _counts() -> Iterator[list[object]]:
    for row in ROWS.values():
        if scores := scores_of([row.experiment], "fce-test"):
            counts = scores.token
            shares = (f"{100 * share:.1f}" for share in (counts.precision, counts.recall))
            yield [row.title, counts.predicted, counts.tp, *shares, row.experiment.best_epoch()]


def _paired() -> Iterator[list[str]]:
    for row in ROWS.values():
        if (other := ROWS[row.against]) is not row:
            changes = (
                difference(*(scores_of([r.experiment], test) for r in (other, row)), "token")
                for test in TESTS[1:]
            )
            yield [row.title, other.title, *changes]


def main(arguments: list[str]) -> None:
    for row in ROWS.values() if "--tables" not in arguments else ():
        if row.experiment.vectors and not (row.experiment.path.exists() or VECTORS.exists()):
            write_vectors()
        row.experiment.run()
    tests = ["FCE test", "CoNLL-14, first", "CoNLL-14, second"]
    publish(PAGE, "english", table(["F0.5", "FCE dev", *tests], _figures()))
    publish(PAGE, "english paired", table(["Change in F0.5", "Against", *tests], _paired()))
    header = ["FCE test", "Predicted", "Correct", "P", "R", "Epoch kept"]
    publish(PAGE, "english counts", table(header, _counts()))


if __name__ == "__main__":
    main(sys.argv[1:])
