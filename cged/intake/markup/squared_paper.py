"""Squared paper (作文纸): a table with a character in each cell, which reads as running text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from cged.text.script import HAN

Cells = list[list[str]]
Place = tuple[int, int]

_FEWEST_SQUARES = 5
_COUNT = re.compile(r"[(（▲△]?[1-9]\d?[05]0字?[)）]?")
_ENDS = tuple("。！？!?.…”」：:")


class Square(NamedTuple):
    place: Place
    before: str
    """What parts it from the square before: nothing, a space, or a paragraph's end."""


def is_squared(grid: Cells) -> bool:
    """Two marks, a character and its mark, or a few digits or letters may share a square."""
    cells = [cell for row in grid if len(row) >= _FEWEST_SQUARES for cell in row if cell]
    han = [len(HAN.findall(cell)) for cell in cells]
    fitting = sum(len(cell) <= 4 and n <= 1 for cell, n in zip(cells, han, strict=True))
    return bool(cells) and fitting >= 0.9 * len(cells) and 3 * sum(han) >= len(cells)


def is_vertical(grid: Cells) -> bool:
    """Whether the writing runs down the columns from the right: it then has fewer gaps that way."""

    def stretches(lines: list[list[Place]]) -> int:
        filled = [bool(grid[row][column]) for line in lines for row, column in line]
        return sum(now and not before for before, now in pairwise([False, *filled]))

    regular = len({len(row) for row in grid}) == 1
    return regular and stretches(_lines(grid, True)) < stretches(_lines(grid, False))


def squares(grid: Cells, vertical: bool) -> Iterator[Square]:
    """The filled ones in reading order, without the counts that are printed between the lines."""
    lines = _lines(grid, vertical)
    width = max(map(len, lines), default=0)
    previous, gap, was_short = "", 0, True
    for line in lines:
        texts = [grid[row][column] for row, column in line]
        filled = [index for index, text in enumerate(texts) if text]
        if all(_COUNT.fullmatch(texts[index]) for index in filled):
            continue
        # A row of a few wide cells holds a title or a name.
        is_short = len(line) < width / 2
        ended = gap > 2 or (gap > 0 and previous.endswith(_ENDS)) or filled[0] > 1
        yield Square(line[filled[0]], "\n\n" if ended or is_short or was_short else "")
        for before, index in pairwise(filled):
            apart = is_short or index - before > 2
            yield Square(line[index], "\n\n" if apart else " " * (index - before - 1))
        previous, gap, was_short = texts[filled[-1]], len(line) - 1 - filled[-1], is_short


def _lines(grid: Cells, vertical: bool) -> list[list[Place]]:
    """Without the empty ones, which may only space the others."""
    used = {column for row in grid for column, cell in enumerate(row) if cell}
    rows = [number for number, row in enumerate(grid) if any(row)]
    if vertical:
        return [[(row, column) for row in range(len(grid))] for column in sorted(used)[::-1]]
    return [[(row, column) for column in range(len(grid[row]))] for row in rows]


def running_text(grid: Cells) -> str | None:
    """What is written on it. None if it is not squared paper."""
    grid = [[cell.strip() for cell in row] for row in grid]
    if not is_squared(grid):
        return None
    read = squares(grid, is_vertical(grid))
    return "".join(before + grid[row][column] for (row, column), before in read).strip()
