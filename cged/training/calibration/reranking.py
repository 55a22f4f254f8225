"""Fitting the reranker to spans and verdicts, by the steps that diagnosis takes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from cged.diagnosis.edit import Edit
from cged.diagnosis.model_folder.files import RERANKER, write_arrays
from cged.diagnosis.proposers.tagger.candidates import Prediction
from cged.diagnosis.proposers.tagger.placing import placed
from cged.diagnosis.proposers.tagger.proposing import Tagger
from cged.diagnosis.proposers.tagger.second_pass import second_pass
from cged.diagnosis.reranking.features import features
from cged.diagnosis.reranking.reranker import Perceptron, assign
from cged.text.script import is_traditional
from cged.text.sentences import sentences
from cged.training.calibration.perceptron import fit_perceptron
from cged.training.calibration.units import Unit
from cged.training.parts import Draft

_LEAST_TAUGHT = 0.25
"""The second pass learns from more edits than it will see: from all with this first chance."""


class Row(NamedTuple):
    unit: Unit
    prediction: Prediction
    edit: Edit
    """Of the sentence as the network reads it."""
    placed: Edit


def fit_reranker(draft: Draft, tagger: Tagger, units: Sequence[Unit]) -> list[Row]:
    """Write it, and give each placed edit its numbers from a reranker that never saw its unit."""
    rows = _proposed(draft, tagger, units)
    columns = features([row.edit for row in rows], tagger.lexicon)
    folds = np.array([row.unit.fold for row in rows])
    right, weights = np.array([row.unit.label(row.placed) for row in rows]).T
    exact = [row.unit.is_exact(row.placed) for row in rows]
    labels = np.stack([exact, right], 1)
    counted = np.stack([[row.unit.span_weight for row in rows], weights], 1)
    first, chances = fit_perceptron(columns, labels, counted, folds)
    passes = {"first": first}
    taught = np.flatnonzero((chances[:, 1] >= _LEAST_TAUGHT) & (weights > 0))
    if (band := draft.preset.export.second_pass) and len(taught):
        edits, before = [rows[at].edit for at in taught], [rows[at].prediction for at in taught]
        more, states = second_pass(edits, before, draft.runner.predict, tagger.characters)
        more |= {name: np.asarray(column)[taught] for name, column in columns.items()}
        known = right[taught, None], weights[taught, None], folds[taught]
        passes["second"], again = fit_perceptron(more, *known, states)
        near = (chances[taught, 1] >= band[0]) & (chances[taught, 1] < band[1])
        chances[taught[near], 1] = again[near, 0]
    _write(draft, passes)
    assign([row.placed for row in rows], chances)
    return rows


def _proposed(draft: Draft, tagger: Tagger, units: Sequence[Unit]) -> list[Row]:
    cut = [(unit, s) for unit in units for s in sentences(unit.text, draft.preset.text)]
    predictions = draft.runner.predict([sentence for _, sentence in cut])
    return [
        Row(unit, found, *pair)
        for (unit, s), found, edits in zip(
            cut, predictions, tagger.propose(predictions), strict=True
        )
        for pair in zip(edits, placed(edits, s, unit.text, is_traditional(unit.text)), strict=True)
    ]


def _write(draft: Draft, passes: dict[str, Perceptron]) -> None:
    arrays = {f"{name}.{k}": v for name, each in passes.items() for k, v in asdict(each).items()}
    if "second" in passes:
        arrays["band"] = np.array(draft.preset.export.second_pass)
    write_arrays(draft.folder / RERANKER, arrays)
