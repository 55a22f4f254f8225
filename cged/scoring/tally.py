"""Counts kept for each unit, and the figures that are ratios of their sums."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, NamedTuple

from cged.annotation import CHINESE_TYPES
from cged.scoring.counts import COUNTED, Counts, ratio


class Measure(NamedTuple):
    """A ratio of two weighted sums of columns."""

    part: Mapping[str, float]
    whole: Mapping[str, float]


FALSE_POSITIVE_RATE = Measure({"false_positives": 1}, {"correct_units": 1})
BY_F05 = ("token", "edits")


def f_score(level: str) -> Measure:
    beta_squared = 0.25 if level in BY_F05 else 1.0
    whole = {f"{level}.predicted": 1, f"{level}.gold": beta_squared}
    return Measure({f"{level}.tp": 1 + beta_squared}, whole)


@dataclass(frozen=True, repr=False)
class Tally:
    """A row of `columns` for each unit, so that intervals and paired tests are sums of rows."""

    units: Mapping[str, list[int]] = field(repr=False)
    columns: ClassVar[Sequence[str]]

    @property
    def levels(self) -> tuple[str, ...]:
        raise NotImplementedError

    @property
    def measures(self) -> dict[str, Measure]:
        """The figures that get an interval and a paired test."""
        return {level: f_score(level) for level in self.levels} | {"fpr": FALSE_POSITIVE_RATE}

    @cached_property
    def _totals(self) -> dict[str, int]:
        sums = map(sum, zip([0] * len(self.columns), *self.units.values(), strict=True))
        return dict(zip(self.columns, sums, strict=True))

    def counts(self, group: str) -> Counts:
        """The counts of a level, or of one type of mistake."""
        return Counts(*(self._totals[f"{group}.{name}"] for name in COUNTED))

    @property
    def by_type(self) -> dict[str, Counts]:
        return {kind: self.counts(kind) for kind in CHINESE_TYPES}

    @property
    def false_positives(self) -> int:
        return self._totals["false_positives"]

    @property
    def correct_units(self) -> int:
        return self._totals["correct_units"]

    @property
    def fpr(self) -> float:
        return ratio(self.false_positives, self.correct_units)
