"""Rows of cells, whatever file they came in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field

from cged.intake.markup.grid import Grid

Row = tuple[int, list[str]]
"""Its number, as the user's program shows it, and its cells."""

Places = Collection[tuple[int, int]]
"""Cells, by their row's number and their column, from 0."""


@dataclass(frozen=True, slots=True)
class Table:
    rows: Callable[[], Iterator[Row]]
    """Called more than once, so that the rows need not be held."""
    name: str = ""
    header: list[str] | None = None
    """Given for records with keys, whose texts are kept exactly as they are."""
    separator: str | None = None
    """What split the cells, if an essay that lacks quotation marks can have been split too."""
    merged: Mapping[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each cell that spans several."""
    pictures: Places = ()

    @classmethod
    def of(cls, grid: Grid, name: str = "") -> Table:
        return cls(lambda: enumerate(grid.rows, 1), name, merged=grid.merged)
