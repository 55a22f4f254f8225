"""One table of the workbook, in which users' text stays text."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from cged.reports.quoting.printable import one_line
from cged.reports.wording import phrases

Row = Sequence[str | float | datetime.date | None]
_WIDTHS = {
    "student": 16, "essay": 20, "line": 7, "column": 10, "code": 8, "kind": 26, "fix": 34,
    "sentence": 80, "point": 32, "explanation": 80, "rate": 16, "held_back": 16, "cause": 60,
    "assignment": 28, "mistake_rate": 18, "persisting": 60, "gone": 60,
}  # fmt: skip
_NUMBER_FORMATS = {"confidence": "0%", "rate": "0.0", "mistake_rate": "0.0"}


class Column(NamedTuple):
    heading: str
    width: int
    number_format: str = "General"


def columns_of(lang: str, keys: str) -> list[Column]:
    return [
        Column(
            phrases.PHRASES[lang][key], _WIDTHS.get(key, 14), _NUMBER_FORMATS.get(key, "General")
        )
        for key in keys.split()
    ]


def add_sheet(book: Workbook, name: str, columns: list[Column], rows: Iterable[Row]) -> Worksheet:
    sheet = book.add_worksheet(name)
    heading = book.add_format(
        {"bold": True, "bottom": 1, "bg_color": "#EFEBE2", "text_wrap": True, "valign": "top"}
    )
    for index, column in enumerate(columns):
        style = book.add_format({"num_format": column.number_format})
        sheet.set_column(index, index, column.width, style)
        sheet.write_string(0, index, _cell_text(column.heading), heading)
    last, day = 0, book.add_format({"num_format": "yyyy-mm-dd"})
    for last, row in enumerate(rows, 1):
        for index, value in enumerate(row):
            if isinstance(value, str):
                sheet.write_string(last, index, _cell_text(value))
            elif isinstance(value, datetime.date):
                sheet.write_datetime(last, index, value, day)
            elif value is not None:
                sheet.write_number(last, index, value)
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, last, len(columns) - 1)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    sheet.repeat_rows(0)
    return sheet


def _cell_text(text: str) -> str:
    # Older XlsxWriter releases take a string wrapped in <r> for XML, and write it unescaped.
    return one_line(text) + (" " if text.startswith("<r>") else "")
