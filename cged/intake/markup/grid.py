"""A table's cells as they lie, whether it came from a Word file or a web page."""

from __future__ import annotations

from dataclasses import dataclass, field

PICTURE = "\ufffc"
"""It stands in a cell's text for a picture."""
_WIDEST_SPAN = 63
"""A Word table has no more columns, and a claim of more must not take memory."""


@dataclass(slots=True)
class Grid:
    rows: list[list[str]] = field(default_factory=list)
    merged: dict[tuple[int, int], int] = field(default_factory=dict)
    """The last row of each cell that spans several, by its row (from 1) and column (from 0)."""


def span(attribute: str | None, column: int) -> int:
    """How many rows or columns a cell in this column says that it covers."""
    given = (attribute or "").strip()[:9]
    return (
        min(max(int(given), 1), _WIDEST_SPAN) if given.isdecimal() and column < _WIDEST_SPAN else 1
    )
