"""How far a score can be trusted: bootstrap intervals and paired tests, both over units."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cged.scoring.tally import Tally

RESAMPLES, SHUFFLES, SEED = 1000, 10_000, 0
_DRAWS_AT_ONCE = 1 << 21

Table = NDArray[np.float64]
Kind = TypeVar("Kind", bound=Tally)


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Difference:
    """The second system's figure less the first's."""

    difference: float
    interval: Interval
    p_value: float


def intervals(scores: Tally, *, resamples: int = RESAMPLES) -> dict[str, Interval]:
    """95% percentile intervals of "fpr" and each level's F1, or F0.5 for "token" and "edits"."""
    totals = _resampled(_table(scores, sorted(scores.units)), resamples)
    return {name: _interval(_figure(scores, name, totals)) for name in scores.measures}


def paired_test(
    first: Tally, second: Tally, *, resamples: int = RESAMPLES, shuffles: int = SHUFFLES
) -> dict[str, Difference]:
    """Compare two systems on the same gold, for the same measures as `intervals`.

    The interval comes from resampling the same units for both. The two-sided p-value comes from
    approximate randomisation, which swaps the systems' answers on each unit at random.
    """
    names = sorted({*first.units, *second.units})
    one, other = _table(first, names), _table(second, names)
    resampled_one, resampled_other = np.hsplit(_resampled(np.hstack([one, other]), resamples), 2)
    changes = (other - one)[(other != one).any(axis=1)]
    swapped = _sums(changes, shuffles, lambda rng, shape: rng.integers(2, size=shape))
    total_one, total_other = one.sum(axis=0), other.sum(axis=0)
    results = {}
    for name in first.measures:
        figure = partial(_figure, first, name)
        observed = float(figure(total_other) - figure(total_one))
        by_chance = figure(total_other - swapped) - figure(total_one + swapped)
        as_large = int((np.abs(by_chance) >= abs(observed) - 1e-12).sum())
        interval = _interval(figure(resampled_other) - figure(resampled_one))
        results[name] = Difference(observed, interval, (as_large + 1) / (shuffles + 1))
    return results


def pooled(runs: Sequence[Kind]) -> Kind:
    """Several seeds of one system as one score: each unit's counts, summed over the runs."""
    names = sorted({name for run in runs for name in run.units})
    table = np.sum([_table(run, names) for run in runs], axis=0).astype(int)
    return replace(runs[0], units=dict(zip(names, table.tolist(), strict=True)))


def _table(scores: Tally, names: Iterable[str]) -> Table:
    """(units, columns)"""
    nothing = [0] * len(scores.columns)
    rows = [scores.units.get(name, nothing) for name in names]
    return np.array(rows, dtype=np.float64).reshape(-1, len(scores.columns))


def _resampled(table: Table, resamples: int) -> Table:
    def counts(rng: np.random.Generator, shape: tuple[int, int]) -> NDArray[np.int64]:
        draws = rng.integers(max(shape[1], 1), size=shape)
        return np.array([np.bincount(row, minlength=shape[1]) for row in draws])

    return _sums(table, resamples, counts)


def _sums(
    table: Table,
    trials: int,
    weights: Callable[[np.random.Generator, tuple[int, int]], NDArray[np.int64]],
) -> Table:
    """(trials, columns): the rows summed with random weights, in bounded memory."""
    rng = np.random.default_rng(SEED)
    step = max(1, _DRAWS_AT_ONCE // max(len(table), 1))
    shapes = ((min(step, trials - done), len(table)) for done in range(0, trials, step))
    return np.vstack([weights(rng, shape).astype(np.float64) @ table for shape in shapes])


def _figure(scores: Tally, measure: str, totals: Table) -> Table:
    def summed(weights: Mapping[str, float]) -> Table:
        sums: Table = totals @ np.array([weights.get(name, 0.0) for name in scores.columns])
        return sums

    part, whole = map(summed, scores.measures[measure])
    return part / np.where(whole > 0, whole, 1)


def _interval(figures: Table) -> Interval:
    low, high = np.percentile(figures, [2.5, 97.5])
    return Interval(float(low), float(high))
