"""Each student's mistakes over a term, and the grammar points that persist or have gone."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cged.annotation import Document
from cged.reports import summary
from cged.reports.audience import for_student
from cged.reports.teaching.weak_points import weak_points


class Occasion(NamedTuple):
    """An assignment."""

    name: str
    date: datetime.date | None


@dataclass(frozen=True)
class Result:
    """What was handed in for one assignment."""

    characters: int
    mistakes: int
    reviewed: bool
    """Whether a teacher finished all of it. Otherwise it rests on the model's sure marks."""
    points: frozenset[str]

    @classmethod
    def of(cls, essays: Iterable[Document], *, reviewed: bool) -> Result | None:
        """None if nothing was checked, which must not look like an essay without mistakes."""
        sure = [for_student(essay) for essay in essays]
        tally, points = summary.tally(*sure), frozenset(weak.point for weak in weak_points(sure))
        return cls(tally.characters, tally.marks, reviewed, points) if tally.characters else None

    @property
    def rate(self) -> float:
        return 100 * self.mistakes / self.characters


class Trend(NamedTuple):
    point: str
    assignments: int
    """In how many it was marked."""
    reviewed: bool
    """Whether reviewed essays alone show the trend."""


@dataclass(frozen=True)
class Progress:
    student: str
    results: Sequence[Result | None]
    """One for each of the term's occasions."""

    @property
    def persisting(self) -> list[Trend]:
        """Marked in the latest result, and in an earlier one."""
        return self._trends(in_latest=True)

    @property
    def gone(self) -> list[Trend]:
        """Marked in an earlier result, but not in the latest."""
        return self._trends(in_latest=False)

    def _trends(self, *, in_latest: bool) -> list[Trend]:
        if not (results := [result for result in self.results if result]):
            return []
        *earlier, latest = results
        trends = []
        for point in {point for result in earlier for point in result.points}:
            marked = [result for result in earlier if point in result.points]
            if (point in latest.points) == in_latest:
                reviewed = latest.reviewed and any(result.reviewed for result in marked)
                trends.append(Trend(point, len(marked) + in_latest, reviewed))
        return sorted(trends, key=lambda trend: (-trend.assignments, trend.point))


@dataclass(frozen=True)
class Term:
    occasions: Sequence[Occasion]
    """Earliest first."""
    students: Sequence[Progress]

    @property
    def whole_class(self) -> list[Result | None]:
        return [self._pooled(index) for index in range(len(self.occasions))]

    def _pooled(self, index: int) -> Result | None:
        found = [result for student in self.students if (result := student.results[index])]
        characters, mistakes = sum(r.characters for r in found), sum(r.mistakes for r in found)
        reviewed = all(result.reviewed for result in found)
        return Result(characters, mistakes, reviewed, frozenset()) if found else None
