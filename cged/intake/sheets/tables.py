"""An essay for each row of a sheet, whatever file it came in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cged.annotation import Document, Student
from cged.errors import InputError
from cged.intake.markup.grid import PICTURE
from cged.intake.sheets.cells import answer, at, is_prose, paragraphs_apart
from cged.intake.sheets.planning import NoEssays, Plan, plan_for
from cged.intake.sheets.table import Table
from cged.intake.students import key_of
from cged.intake.submission import Found, ReadOptions, Submission, is_caption
from cged.messages import Message, notify

_TOTAL = re.compile(
    r"\s*([合总總][计計]|平均|共\s*\d|(totals?|(overall )?average)\b)", re.IGNORECASE
)
_LONGEST_NAME = 40


class _Span(NamedTuple):
    top: int
    bottom: int
    text: str


def read(file: Submission, tables: Sequence[Table], options: ReadOptions) -> Found:
    plans, problems = [], []
    for table in tables:
        try:
            if any(cell.strip() for _, cells in table.rows() for cell in cells):
                plans.append(plan_for(table, options, file.source))
        except InputError as error:
            error.cause = error.cause.at(worksheet=table.name if len(tables) > 1 else None)
            problems.append(error)
    for problem in problems:
        if plans and isinstance(problem, NoEssays):
            notify(file.source, problem.cause)
        else:
            yield problem
    nothing = not problems
    earlier_ids: set[str] = set()
    for plan in plans:
        ids = set()
        for found in _essays(file, plan, earlier_ids):
            nothing = False
            if isinstance(found, Document) and plan is not plans[-1]:
                ids.add(found.id)
            yield found
        earlier_ids |= ids
    if nothing:
        yield file.essay("")


def _essays(file: Submission, plan: Plan, earlier_ids: set[str]) -> Found:
    table, width = plan.table, len(plan.header)
    namesakes = Counter(_label(cells, plan.ids) for _, cells in plan.rows()) if plan.numbers else {}
    spanning: dict[int, _Span] = {}
    for number, cells in plan.rows():
        if table.separator and width and any(map(str.strip, cells[width:])):
            if plan.essays != [width - 1]:
                yield InputError(file.source, Message("too-many-cells-in-row"), number)
                continue
            cells = [*cells[: width - 1], table.separator.join(cells[width - 1 :])]
        texts = [answer(cells, column) for column in plan.essays]
        if not table.header and _is_no_students(cells, texts, plan):
            continue
        cells, top = _with_merged(number, cells, plan, spanning)
        label, name = _label(cells, plan.ids), _label(cells, plan.names)
        student_number = _label(cells, plan.numbers)
        if name and student_number:
            key = key_of(file.source, name, student_number)
        else:
            key = key_of(file.source, table.name, top or number, None if top else cells)
        if plan.ids != plan.numbers and (not label or namesakes.get(label, 0) > 1):
            label = name = f"{label} {student_number}".strip()
        label = label or f"{file.name}:{number}"
        answers = (answer(cells, column) for column in plan.aliases)
        aliases = tuple(alias for alias in answers if 0 < len(alias) <= _LONGEST_NAME)
        is_sure = len(texts) > 1 or top or (name and student_number)
        student = Student(name or label, key if is_sure else None, aliases)
        for column, text in zip(plan.essays, texts, strict=True):
            id_ = f"{label}/{plan.title(column)[:30]}" if len(texts) > 1 else label
            id_ = f"{table.name}/{id_}" if id_ in earlier_ids else id_
            yield file.entry(_essay(id_, text, as_given=table.header is not None), student)


def _essay(id_: str, text: str, *, as_given: bool) -> Document:
    if not as_given:
        has_picture, text = PICTURE in text, paragraphs_apart(text.replace(PICTURE, ""))
        if has_picture and is_caption(text):
            return Document(id_, None, checked=False, reason=Message("picture"))
    reason = None if text.strip() else Message("not-submitted")
    return Document(id_, text, checked=False, reason=reason)


def _label(cells: list[str], chosen: list[int]) -> str:
    return " ".join(" ".join(answer(cells, c) for c in chosen).replace(PICTURE, " ").split())


def _is_no_students(cells: list[str], texts: list[str], plan: Plan) -> bool:
    """Whether it is a row of totals, or says neither who nor what."""
    is_total = _TOTAL.match(_label(cells, [0]) or _label(cells, plan.ids))
    said = (at(cells, c).strip(" \u3000\n-—") for c in plan.ids + plan.numbers + plan.essays)
    return bool(is_total and not any(map(is_prose, texts))) or not any(said)


def _with_merged(
    number: int, cells: list[str], plan: Plan, spanning: dict[int, _Span]
) -> tuple[list[str], int | None]:
    """The row with the name that is merged over it, and the row in which that name starts.

    `spanning` carries the merged cells from row to row.
    """
    if not plan.table.merged:
        return cells, None
    filled, top = cells + [""] * (len(plan.header) - len(cells)), None
    for column in {*plan.ids, *plan.names, *plan.numbers} & set(range(len(filled))):
        if bottom := plan.table.merged.get((number, column)):
            spanning[column] = _Span(number, bottom, filled[column])
        if (span := spanning.get(column)) and number <= span.bottom:
            filled[column] = filled[column] or span.text
            if column in (plan.names or plan.ids) and span.text.strip():
                top = span.top
    return filled, top
