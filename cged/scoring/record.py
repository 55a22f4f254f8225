"""Scores as plain data, in the shape that `cged score --json` prints."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Mapping
from typing import Any

from cged.annotation import Document
from cged.formats.cged_units import answers
from cged.scoring.counts import Counts
from cged.scoring.intervals import RESAMPLES, SEED, intervals, paired_test
from cged.scoring.scores import Scores

Record = dict[str, Any]


def signature(gold: Iterable[Document], settings: Mapping[str, object]) -> str:
    """What must match for two scores to be comparable. The gold's file format plays no part."""
    units = sorted(
        (unit.id, sorted((m.start, m.end, m.type, sorted(answers(m))) for m in unit.mistakes))
        for unit in gold
        if unit.checked
    )
    digest = hashlib.sha256(json.dumps(units).encode()).hexdigest()[:8]
    fields = {"gold": digest, "units": len(units), **settings}
    fields |= {"resamples": RESAMPLES, "seed": SEED}
    return "|".join(f"{key}:{value}" for key, value in fields.items() if value is not None)


def as_record(scores: Scores) -> Record:
    bounds = {name: [each.low, each.high] for name, each in intervals(scores).items()}
    record: Record = {"language": scores.language}
    if scores.language == "en":
        record["token"] = _counts(scores.token) | {"f0.5": scores.token.f05}
    else:
        record |= {
            "false_positives": scores.false_positives,
            "correct_units": scores.correct_units,
            "fpr": scores.fpr,
            "fpr_interval": bounds["fpr"],
        }
        for level in scores.levels:
            record[level] = _counts(scores.counts(level))
            if level != "correction":
                record[level]["accuracy"] = scores.accuracy(level)
        record["composite"] = scores.composite
        record["by_type"] = {kind: _counts(counts) for kind, counts in scores.by_type.items()}
    for level in scores.levels:
        record[level]["interval"] = bounds[level]
    return record | {"missing_ids": list(scores.missing), "unknown_ids": list(scores.unknown)}


def comparison(first: Scores, second: Scores) -> Record:
    return {
        measure: {
            "difference": result.difference,
            "interval": [result.interval.low, result.interval.high],
            "p_value": result.p_value,
        }
        for measure, result in paired_test(first, second).items()
    }


def _counts(counts: Counts) -> Record:
    names = ("tp", "predicted", "gold", "precision", "recall", "f1")
    return {name: getattr(counts, name) for name in names}
