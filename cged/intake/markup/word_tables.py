"""The tables that the walk of a Word file met: squared paper joins the text, the rest are grids."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cged.intake.markup import squared_paper
from cged.intake.markup.grid import PICTURE, Grid
from cged.intake.markup.office import Element


class Stretch(NamedTuple):
    """A piece of the text that has no offset yet."""

    before: str
    """What parts it from the one before."""
    text: str
    first: Element
    last: Element
    host: Element


class WalkedCell(NamedTuple):
    stretches: range
    columns: int
    continues: bool
    """Whether it is merged with the cell above."""
    has_pictures: bool


@dataclass(slots=True)
class WalkedTable:
    is_nested: bool
    rows: list[list[WalkedCell]] = field(default_factory=list)

    @property
    def stretches(self) -> range:
        cells = [cell.stretches for row in self.rows for cell in row]
        return range(cells[0].start, cells[-1].stop) if cells else range(0)


def laid_out(walked: list[Stretch], tables: list[WalkedTable]) -> tuple[list[Stretch], list[Grid]]:
    """The stretches in reading order, and the body's other tables."""
    papers: list[WalkedTable] = []
    others = []
    for table in (table for table in tables if table.stretches):
        # Inner tables come first, and one that holds paper is not paper itself.
        holds_paper = bool(papers) and papers[-1].stretches.start >= table.stretches.start
        if holds_paper or not squared_paper.is_squared(_texts(table, walked)):
            others.append(table)
        else:
            papers.append(table)
    in_place = list(walked)
    for paper in _continued(papers):
        read = list(_read(paper, walked))
        # Empty ones keep every other stretch at its index.
        filler = Stretch("", "", None, None, None)
        padding = [filler] * (len(paper.stretches) - len(read))
        in_place[paper.stretches.start : paper.stretches.stop] = read + padding
    grids = [_grid(table, in_place) for table in others if not table.is_nested]
    return [stretch for stretch in in_place if stretch.text], grids


def _continued(papers: list[WalkedTable]) -> list[WalkedTable]:
    """Each page, or even each line, may be a table of its own."""
    whole: list[WalkedTable] = []
    end = None
    for paper in papers:
        if paper.stretches.start == end:
            whole[-1].rows += paper.rows
        else:
            whole.append(WalkedTable(paper.is_nested, list(paper.rows)))
        end = paper.stretches.stop
    return whole


def _read(paper: WalkedTable, walked: list[Stretch]) -> Iterator[Stretch]:
    texts = _texts(paper, walked)
    vertical = squared_paper.is_vertical(texts)
    for (row, column), before in squared_paper.squares(texts, vertical):
        filled = (walked[i] for i in paper.rows[row][column].stretches if walked[i].text.strip())
        for index, stretch in enumerate(filled):
            # A comment runs along the rows, so in vertical writing it can lie on one square only.
            host = stretch.first if vertical and stretch.host is None else stretch.host
            yield stretch._replace(before=stretch.before if index else before, host=host)


def _texts(table: WalkedTable, stretches: list[Stretch]) -> list[list[str]]:
    return [[_text(cell, stretches).strip() for cell in row] for row in table.rows]


def _text(cell: WalkedCell, stretches: list[Stretch]) -> str:
    return "".join(stretches[i].before + stretches[i].text for i in cell.stretches).lstrip("\n")


def _grid(table: WalkedTable, stretches: list[Stretch]) -> Grid:
    grid = Grid()
    tops: dict[int, int] = {}
    for number, row in enumerate(table.rows, 1):
        cells: list[str] = []
        for cell in row:
            if cell.continues and len(cells) in tops:
                grid.merged[tops[len(cells)], len(cells)] = number
            else:
                tops[len(cells)] = number
            text = _text(cell, stretches) + PICTURE * cell.has_pictures
            cells += [text, *[""] * (cell.columns - 1)]
        grid.rows.append(cells)
    return grid
