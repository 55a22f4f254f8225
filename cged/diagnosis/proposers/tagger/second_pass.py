"""What the network makes of a sentence once an edit is made, beside what it made of it before."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from cged.diagnosis.arrays import Columns, Floats, Table, logit
from cged.diagnosis.edit import Edit
from cged.diagnosis.proposers.tagger.candidates import Prediction
from cged.diagnosis.proposers.tagger.characters import Characters, Tokenwise
from cged.text.sentences import Sentence
from cged.text.tokens import NUMBER, PLACEHOLDERS, Tokens

Predict = Callable[[Sequence[Sentence]], Sequence[Prediction]]
_REACHES = (0, 2, 6)
_CONTEXT = 3
_MOST_CHANGE = 15.0
_EDITS_AT_ONCE = 64
"""Each holds the outputs for a sentence of its own."""


class _Place(NamedTuple):
    """An edit's characters, within the stretch of a sentence that is compared."""

    low: int
    first: int
    end: int
    high: int


def second_pass(
    edits: Sequence[Edit], before: Sequence[Prediction], predict: Predict, characters: Characters
) -> tuple[Columns, Table]:
    """Named features, and the states at each edit. `before` has each edit's own sentence."""
    parts = [slice(at, at + _EDITS_AT_ONCE) for at in range(0, len(edits), _EDITS_AT_ONCE)]
    found = [_compared(edits[part], before[part], predict, characters) for part in parts]
    columns: Columns = {name: np.concatenate([c[name] for c, _ in found]) for name in found[0][0]}
    return columns, np.vstack([states for _, states in found])


def _compared(
    edits: Sequence[Edit], before: Sequence[Prediction], predict: Predict, characters: Characters
) -> tuple[Columns, Table]:
    places = [_in_its_clauses(edit) for edit in edits]
    fixed = list(map(_fixed, edits, places, before))
    distinct = dict.fromkeys(fixed)
    found = predict([Sentence(Tokens([*f], [], []), range(len(f) + 1)) for f in distinct])
    after = [*map(dict(zip(distinct, found, strict=True)).__getitem__, fixed)]
    moved = [
        _Place(0, first - low, first - low + len(edit.added), len(forms))
        for edit, (low, first, *_), forms in zip(edits, places, fixed, strict=True)
    ]
    old, old_states = _view(before, places, characters)
    new, new_states = _view(after, moved, characters)
    columns: Columns = {}
    for name in old:
        columns[f"{name} after"] = new[name]
        columns[f"{name} change"] = (new[name] - old[name]).clip(-_MOST_CHANGE, _MOST_CHANGE)
    return columns, np.hstack([old_states, new_states])


def _in_its_clauses(edit: Edit) -> _Place:
    """They take half the time of whole sentences, and tell nearly as much."""
    low = edit.text.rfind("，", 0, max(edit.at - _CONTEXT, 0)) + 1
    high = edit.text.find("，", edit.until + _CONTEXT) + 1 or len(edit.text)
    return _Place(low, edit.at, edit.until, high)


def _fixed(edit: Edit, place: _Place, before: Prediction) -> tuple[str, ...]:
    forms, (low, first, end, high) = before.sentence.tokens.forms, place
    moved = (form for form in forms[first:end] if form in PLACEHOLDERS)
    added = [next(moved, "#") if character == "#" else character for character in edit.added]
    rest = forms[end:] if high == len(forms) else [*forms[end : high - 1], "。"]
    # The network cannot read an empty sentence.
    return (*forms[low:first], *added, *rest) or (NUMBER,)


def _view(
    predictions: Sequence[Prediction], places: Sequence[_Place], characters: Characters
) -> tuple[dict[str, Floats], Table]:
    tokens = Tokenwise(predictions, characters)
    doubts, own, rows, states = tokens.doubts(), tokens.own_scores(), [], []
    for prediction, place, at in zip(predictions, places, tokens.offsets, strict=True):
        low, first, end, high = (at + position for position in place)
        row = {"sentence": logit(prediction.probability, 1e-4)}
        reach = max(end, first + 1)
        for name, values in (("wrong", tokens.wrong), ("doubt", doubts)):
            for width in _REACHES:
                near = values[max(first - width, low) : min(reach + width, high + 1)]
                row[f"{name} within {width}"] = logit(near.max(), 1e-4)
            row[f"{name} elsewhere"] = values[low:first].sum() + values[end + 1 : high + 1].sum()
        row["characters"] = max(own[low:high].sum(), -4 * _MOST_CHANGE)
        row["own characters"] = max(own[first:end].sum(), -_MOST_CHANGE)
        spans = [s for s in prediction.candidates if s.first <= place.end and place.first <= s.end]
        for kind in "RMSW":
            row[kind] = logit(sum(s.probability for s in spans if s.type == kind), 1e-2)
        rows.append(row)
        states.append(prediction.outputs["answer_states"][first - at : reach - at].mean(0).ravel())
    return {name: np.array([row[name] for row in rows]) for name in rows[0]}, np.array(states)
