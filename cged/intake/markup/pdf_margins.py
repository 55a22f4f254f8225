"""Telling a PDF's page numbers and running heads from the lines of its body."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from cged.intake.markup.pdf_pages import Line, Page
from cged.intake.submission import is_caption

_NUMBER = r"(\d{1,3}|[一二三四五六七八九十]{1,3})"
_SAYS_PAGE = re.compile(
    rf"[-–—·~(（\[]*(page\d+((of|/)\d+)?|\d+of\d+|\d+\|page"
    rf"|(第{_NUMBER}[页頁⻚]?[,，/]?|共{_NUMBER}[页頁⻚][,，/]?){{1,2}}(?<=[页頁⻚]))[-–—·~)）\]]*"
    r"|[-–—·~]+\d{1,3}[-–—·~]+",
    re.IGNORECASE,
)
_BARE_NUMBER = re.compile(r"[(（\[]?(?:(\d{1,3})(?:/\d{1,3})?|[ivx]{1,4})[)）\]]?", re.IGNORECASE)
_MARGIN_LINES = 4
_MARGIN_SHARE = 0.15
# What a browser prints, and how near the edge.
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|://")
_EDGE_POINTS = 36


def bodies(pages: list[Page]) -> list[list[Line]]:
    outer = [_outer_lines(page) for page in pages]
    repeats = Counter(shape for lines in outer for shape in set(map(_shape, lines)))
    # Page numbers rise with the pages, from wherever they start.
    starts = Counter(
        start
        for index, lines in enumerate(outer)
        for start in {value - index for value in map(_value, lines) if value}
    )

    def is_margin(line: Line, page: Page) -> bool:
        if _SAYS_PAGE.fullmatch(_squeezed(line)):
            return True
        if _BARE_NUMBER.fullmatch(_squeezed(line)):
            return False
        at_edge = line.bottom < _EDGE_POINTS or line.top > page.height - _EDGE_POINTS
        if at_edge and _TIME_OR_ADDRESS.search(line.text):
            return True
        running = repeats[_shape(line)] >= max(2, len(pages) - 1) and is_caption(line.text)
        return running and not re.search("[，、]|[^\x00-\x7f],", line.text)

    def page_number(index: int, page: Page) -> list[Line]:
        """A page has one. Any other number on a line of its own belongs to the essay."""
        numbers = [line for line in outer[index] if _BARE_NUMBER.fullmatch(_squeezed(line))]
        apart = [line for line in numbers if _stands_apart(line, page)]
        in_step = [line for line in numbers if (n := _value(line)) and starts[n - index] > 1]
        last = [line for line in outer[index][-1:] if _value(line) == index + 1]
        return (apart or in_step or last)[-1:]

    kept = []
    for index, page in enumerate(pages):
        margins = {line for line in outer[index] if is_margin(line, page)}
        numbered = any(_SAYS_PAGE.fullmatch(_squeezed(line)) for line in margins)
        margins.update([] if numbered else page_number(index, page))
        kept.append([line for line in page.lines if line not in margins])
    return kept


def _outer_lines(page: Page) -> list[Line]:
    """From the top down."""
    lines = sorted(page.lines, key=lambda line: line.top)
    return lines[:_MARGIN_LINES] + lines[_MARGIN_LINES:][-_MARGIN_LINES:]


def _stands_apart(line: Line, page: Page) -> bool:
    """Whether it lies at the head or foot of the page, and not where the body's next line would."""
    at_foot = line.top > (1 - _MARGIN_SHARE) * page.height
    if not at_foot and line.bottom > _MARGIN_SHARE * page.height:
        return False
    inward = 1 if at_foot else -1
    body = [other for other in page.lines if inward * (line.top - other.top) > 3]
    beyond = [other for other in page.lines if inward * (other.top - line.top) > 3]
    if not all(is_caption(other.text) for other in beyond):
        return False
    if not body:
        return True
    tops = sorted({other.top for other in body})
    pitches = sorted(lower - upper for upper, lower in pairwise(tops))
    pitch = pitches[len(pitches) // 2] if pitches else 2 * (line.bottom - line.top)
    gap = min(abs(line.top - top) for top in tops)
    indent = line.left - min(other.left for other in body)
    return gap > 1.5 * pitch or (not beyond and at_foot and indent > 100)


def _squeezed(line: Line) -> str:
    return "".join(line.text.split())


def _value(line: Line) -> int | None:
    number = _BARE_NUMBER.fullmatch(_squeezed(line))
    return int(number[1]) if number and number[1] else None


def _shape(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)
