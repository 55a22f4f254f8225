"""Finding a sheet's header, below whatever titles stand above it."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import islice

from cged.intake.sheets import columns
from cged.intake.sheets.cells import at, is_prose
from cged.intake.sheets.table import Row, Table
from cged.intake.submission import ReadOptions
from cged.text.script import HAN

_HEADER_WITHIN_ROWS = 30
_TITLE_WORDS = re.compile(
    r"作[文业業]|[练練][习習]|造句|[写寫]作|[班级級课課]|名[单單]|第.{1,2}[次周篇]"
    r"|\b(class|week|essays?|homework|sentences)\b",
    re.IGNORECASE,
)
_SCRIPTS = (HAN, re.compile("[A-Za-z]"), re.compile(r"\d"))


def names_columns(cells: list[str]) -> bool:
    """Whether a row says both who wrote and what."""
    roles = {columns.role(cell) for cell in cells}
    return "essay" in roles and bool(roles - {"essay", "other", None})


def is_title(cell: str, ids: Collection[str]) -> bool:
    """Whether a cell alone in its row, above these ids, is unlike one whose text is missing."""
    if re.sub(r"\d+", "0", cell) in {re.sub(r"\d+", "0", id_) for id_ in ids}:
        return False

    def scripts(text: str) -> tuple[bool, ...]:
        return tuple(bool(script.search(text)) for script in _SCRIPTS)

    is_long = len(cell) > max(3 if HAN.search(cell) else 20, *map(len, ids))
    return is_long or bool(_TITLE_WORDS.search(cell)) or scripts(cell) not in map(scripts, ids)


def find_header(table: Table, options: ReadOptions) -> Row:
    """Row 0 where there is none."""
    if table.header is not None:
        return 0, table.header
    filled = (row for row in table.rows() if any(map(str.strip, row[1])))
    top = list(islice(filled, _HEADER_WITHIN_ROWS))
    if not top:
        return 0, []
    widths = [sum(bool(cell.strip()) for cell in cells) for _, cells in top]
    asked = {columns.bare(name) for name in (options.column, options.id_column) if name}

    def likeness(index: int) -> int:
        cells = [cell for cell in top[index][1] if cell.strip()]
        roles = {columns.role(cell) for cell in cells} - {None}
        named = sum(columns.bare(cell) in asked for cell in cells)
        if not named and not roles - {"essay", "other"} and any(map(is_prose, cells)):
            return 0
        if not named and widths[index] == 1 < max(widths):
            return 0
        return 3 * named + sum(1 if role == "other" else 2 for role in roles)

    # The header lies above the third row of prose: a task and a form's questions may be two.
    prose = [i for i, row in enumerate(top) if widths[i] > 1 and any(map(is_prose, row[1]))]
    scores = [likeness(index) for index in range(prose[2] if len(prose) > 2 else len(top))]
    score = max(scores)
    best = scores.index(score)
    # Of a title and a header that score alike, the header is the nearer to the first essay.
    below = (i for i in range(best + 1, len(top)) if any(map(is_prose, top[i][1])))
    first_essay = next(below, best + 1)
    best = max(i for i in range(best, min(first_essay, len(scores))) if scores[i] == score)
    first_full = next(i for i, width in enumerate(widths) if width >= min(2, max(widths)))
    if score > 2 or (score and best == first_full) or _heads_one_column(top[best][1], widths):
        return top[best]
    # Unknown words are a header only if plainly unlike the rows below. In doubt, lose no essay.
    rest = [any(map(is_prose, cells)) for _, cells in top[first_full:]]
    if max(widths) > 1 and rest[:2] == [False, True]:
        return top[first_full]
    ids = [at(cells, 0).strip() for _, cells in top[first_full:]]
    above = ((number, at(cells, 0).strip()) for number, cells in top[:first_full])
    return max((number for number, cell in above if not cell or is_title(cell, ids)), default=0), []


def _heads_one_column(cells: list[str], widths: list[int]) -> bool:
    return max(widths) == 1 and columns.bare("".join(cells)) in ("作文", "essay", "text")
