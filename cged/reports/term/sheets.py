"""The term in the workbook: a table with its charts, and the figures behind it."""

from __future__ import annotations

from collections.abc import Iterator

from xlsxwriter import Workbook
from xlsxwriter.utility import quote_sheetname, xl_range
from xlsxwriter.worksheet import Worksheet

from cged.grammar.catalogue import points
from cged.reports.sheet import Column, Row, add_sheet, columns_of
from cged.reports.term.progress import Progress, Term, Trend
from cged.reports.wording.phrases import PHRASES

_INK = "#22574F"
_LINE_HEIGHT = 16
_FIRST_RATE = 2
"""The column after the student and their line."""


def add_term(book: Workbook, term: Term, lang: str) -> None:
    _add_overview(book, term, lang)
    columns = columns_of(lang, "student date assignment characters mistakes mistake_rate status")
    add_sheet(book, PHRASES[lang]["term_figures"], columns, _figures(term, lang))


def _add_overview(book: Workbook, term: Term, lang: str) -> None:
    say, last = PHRASES[lang], _FIRST_RATE + len(term.occasions) - 1
    everyone = [Progress(say["whole_class"], term.whole_class), *term.students]
    columns = [
        *columns_of(lang, "student mistake_rate"),
        *(Column(f"{each.date or ''} {each.name}".strip(), 14) for each in term.occasions),
        *columns_of(lang, "persisting gone"),
    ]
    blanks = [None] * (1 + len(term.occasions))
    rows = (
        (p.student, *blanks, _named(p.persisting, lang), _named(p.gone, lang)) for p in everyone
    )
    sheet = add_sheet(book, say["term"], columns, rows)
    top = book.add_format({"text_wrap": True, "valign": "top"})
    for index, each in enumerate(columns):
        sheet.set_column(index, index, each.width, top)
    reviewed = book.add_format({"num_format": "0.0_*", "valign": "top"})
    unreviewed = book.add_format(
        {"num_format": '0.0"*"', "italic": True, "font_color": "#808080", "valign": "top"}
    )
    # LibreOffice does not fit the rows of a sheet with a chart to their text.
    sheet.set_row(0, 3 * _LINE_HEIGHT)
    for row, progress in enumerate(everyone, 1):
        most_points = max(len(progress.persisting), len(progress.gone))
        sheet.set_row(row, max(2, (most_points + 1) // 2) * _LINE_HEIGHT)
        for column, result in enumerate(progress.results, _FIRST_RATE):
            if result:
                style = reviewed if result.reviewed else unreviewed
                sheet.write_number(row, column, result.rate, style)
        rates = f"{quote_sheetname(sheet.name)}!{xl_range(row, _FIRST_RATE, row, last)}"
        line = {"markers": True, "min": 0, "max": "group", "empty_cells": "connect"}
        sheet.add_sparkline(row, 1, {"range": rates, "series_color": _INK, **line})
    sheet.write_string(len(everyone) + 2, 0, say["term_key"], book.add_format({"italic": True}))
    _add_chart(book, sheet, term, len(everyone) + 4, lang)


def _add_chart(book: Workbook, sheet: Worksheet, term: Term, row: int, lang: str) -> None:
    say, last = PHRASES[lang], _FIRST_RATE + len(term.occasions) - 1
    fills = [_INK if result and result.reviewed else "#D0D0D0" for result in term.whole_class]
    chart = book.add_chart({"type": "column"})
    chart.add_series(
        {
            "categories": [sheet.name, 0, _FIRST_RATE, 0, last],
            "values": [sheet.name, 1, _FIRST_RATE, 1, last],
            "points": [{"fill": {"color": colour}} for colour in fills],
            "data_labels": {"value": True},
        }
    )
    chart.set_title({"name": f"{say['whole_class']} · {say['mistake_rate']}"})
    chart.set_y_axis({"min": 0, "num_format": "0.0", "major_gridlines": {"visible": False}})
    chart.set_legend({"none": True})
    chart.set_size({"width": 720, "height": 320})
    sheet.insert_chart(row, 0, chart)


def _named(trends: list[Trend], lang: str) -> str | None:
    names = (points()[each.point].name[lang] + ("" if each.reviewed else "*") for each in trends)
    return " | ".join(names) or None


def _figures(term: Term, lang: str) -> Iterator[Row]:
    for progress in term.students:
        for occasion, result in zip(term.occasions, progress.results, strict=True):
            if result:
                status = PHRASES[lang]["reviewed" if result.reviewed else "unreviewed"]
                figures = (result.characters, result.mistakes, result.rate, status)
                yield (progress.student, occasion.date, occasion.name, *figures)
