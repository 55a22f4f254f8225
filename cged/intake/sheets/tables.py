"""Essays in rows and columns, whatever file they came in: finding the header and the columns."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from cged.annotation import Document, Student
from cged.errors import InputError
from cged.intake import limits
from cged.intake.sheets import columns
from cged.intake.students import key_of
from cged.intake.submission import Found, ReadOptions, Submission, UnsettledColumns
from cged.messages import Message, notify
from cged.text.script import HAN, fold_radicals

Row = tuple[int, list[str]]
"""Its number, as the user's program shows it, and its cells."""

_HEADER_WITHIN_ROWS = 30
_NOT_SUBMITTED = re.compile(r"\s*([(（](空|跳过|跳過)[)）]|-3|-|—+|#?n/a|null)?\s*", re.IGNORECASE)
_TOTAL = re.compile(r"\s*([合总總][计計]|平均|共\s*\d|(totals?|average)\b)", re.IGNORECASE)
_TITLE_WORDS = re.compile(
    r"作[文业業]|[练練][习習]|造句|[写寫]作|[班级級课課]|名[单單]|第.{1,2}[次周篇]"
    r"|\b(class|week|essays?|homework|sentences)\b",
    re.IGNORECASE,
)
_SCRIPTS = (HAN, re.compile("[A-Za-z]"), re.compile(r"\d"))
_LONGEST_NAME = 40
_OPEN_LINE_END = re.compile(r"(?<=[^\s。！？])[ \t\u3000]*\n(?=[^\n])")


@dataclass(frozen=True, slots=True)
class Table:
    rows: Callable[[], Iterator[Row]]
    """Called more than once, so that the rows need not be held."""
    name: str = ""
    header: list[str] | None = None
    """Given for records with keys, whose texts are kept exactly as they are."""
    separator: str | None = None
    """What split the cells, if an essay that lacks quotation marks can have been split too."""


class _NoEssays(UnsettledColumns):
    """This table has no essays, though another worksheet may."""


@dataclass(slots=True)
class _Plan:
    table: Table
    header: list[str]
    header_row: int
    essays: list[int] = field(default_factory=list)
    ids: list[int] = field(default_factory=list)
    names: list[int] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    aliases: list[int] = field(default_factory=list)

    def rows(self) -> Iterator[Row]:
        for number, cells in self.table.rows():
            repeated_header = self.header_row and cells == self.header
            if number > self.header_row and any(map(str.strip, cells)) and not repeated_header:
                yield number, cells

    def title(self, column: int) -> str:
        return " ".join(_at(self.header, column).split()) or columns.letters(column)


def cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def read(file: Submission, tables: Sequence[Table], options: ReadOptions) -> Found:
    plans, problems = [], []
    for table in tables:
        try:
            if any(cell.strip() for _, cells in table.rows() for cell in cells):
                plans.append(_plan(table, options, file.source))
        except InputError as error:
            error.cause = error.cause.at(worksheet=table.name if len(tables) > 1 else None)
            problems.append(error)
    for problem in problems:
        if plans and isinstance(problem, _NoEssays):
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


def _at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def _answer(cells: list[str], column: int) -> str:
    cell = _at(cells, column)
    return "" if len(cell) < 20 and _NOT_SUBMITTED.fullmatch(cell) else cell


def _label(cells: list[str], chosen: list[int]) -> str:
    return " ".join(word for column in chosen for word in _answer(cells, column).split())


def _is_prose(cell: str) -> bool:
    start = cell[:400]
    han = len(HAN.findall(fold_radicals(start)))
    if han:
        return han >= 12 or (
            han >= 3 and re.search("[。！？，!?]|[^\x00-\x7f][.,]", start) is not None
        )
    return len(re.findall(r"[A-Za-z]+\s", start)) >= 5


def _find_header(table: Table, options: ReadOptions) -> Row:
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
        if not named and not roles - {"essay", "other"} and any(map(_is_prose, cells)):
            return 0
        if not named and widths[index] == 1 < max(widths):
            return 0
        return 3 * named + sum(1 if role == "other" else 2 for role in roles)

    # The header lies above the third row of prose: a task and a form's questions may be two.
    prose = [i for i, row in enumerate(top) if widths[i] > 1 and any(map(_is_prose, row[1]))]
    scores = [likeness(index) for index in range(prose[2] if len(prose) > 2 else len(top))]
    score = max(scores)
    best = scores.index(score)
    # Of a title and a header that score alike, the header is the nearer to the first essay.
    below = (i for i in range(best + 1, len(top)) if any(map(_is_prose, top[i][1])))
    first_essay = next(below, best + 1)
    best = max(i for i in range(best, min(first_essay, len(scores))) if scores[i] == score)
    first_full = next(i for i, width in enumerate(widths) if width >= min(2, max(widths)))
    if score > 2 or (score and best == first_full) or _heads_one_column(top[best][1], widths):
        return top[best]
    # Unknown words are a header only if plainly unlike the rows below. In doubt, lose no essay.
    rest = [any(map(_is_prose, cells)) for _, cells in top[first_full:]]
    if max(widths) > 1 and rest[:2] == [False, True]:
        return top[first_full]
    ids = [_at(cells, 0).strip() for _, cells in top[first_full:]]
    above = ((number, _at(cells, 0).strip()) for number, cells in top[:first_full])
    return max((number for number, cell in above if not cell or is_title(cell, ids)), default=0), []


def _heads_one_column(cells: list[str], widths: list[int]) -> bool:
    return max(widths) == 1 and columns.bare("".join(cells)) in ("作文", "essay", "text")


def _plan(table: Table, options: ReadOptions, source: str) -> _Plan:
    header_row, header = _find_header(table, options)
    plan = _Plan(table, header, header_row)
    if header_row and header and not options.column and not any(map(columns.role, header)):
        notify(source, Message("read-as-header"), header_row)
    filled: Counter[int] = Counter()
    worded: Counter[int] = Counter()
    prose: Counter[int] = Counter()
    for _, cells in plan.rows():
        for column in range(len(cells[: len(header)] if table.separator and header else cells)):
            if (cell := _answer(cells, column)).strip():
                filled[column] += 1
                worded[column] += any(map(str.isalpha, cell))
                prose[column] += _is_prose(cell)
    present = sorted({*filled, *(i for i, cell in enumerate(header) if cell.strip())})
    if len(present) > limits.SHEET_COLUMNS:
        raise InputError(source, Message("too-many-columns", limit=limits.SHEET_COLUMNS))
    roles = {column: columns.role(_at(header, column)) for column in present}
    listing = ", ".join(
        f"{columns.letters(column)} “{plan.title(column)[:40]}”"
        if _at(header, column).strip()
        else columns.letters(column)
        for column in present[:40]
    )

    def having(role: columns.Role) -> list[int]:
        return [column for column in present if roles[column] == role and filled[column]]

    def unsettled(cause: Message, kind: type[UnsettledColumns] = UnsettledColumns) -> InputError:
        error = kind(source, cause)
        error.columns = columns.choices(header, present)
        return error

    if options.column:
        plan.essays = _chosen(options.column, header, present)
        if not plan.essays:
            cause = Message("no-such-column", asked=options.column, columns=listing)
            raise unsettled(cause, _NoEssays)
    else:
        unknown = [column for column in present if roles[column] is None]
        plan.essays = [
            column
            for column in present
            if (worded[column] or not filled[column])
            and (
                roles[column] == "essay"
                or (column in unknown and columns.sets_a_task(_at(header, column)))
            )
        ]
        likely = [c for c in unknown if c not in plan.essays and prose[c] * 3 >= max(filled[c], 1)]
        if not any(filled[column] for column in plan.essays) and likely:
            if len(likely) > 1:
                raise unsettled(Message("several-essay-columns", columns=listing))
            plan.essays = likely
        elif not plan.essays:
            raise unsettled(Message("no-essay-column", columns=listing), _NoEssays)
        elif likely:
            left_out = ", ".join(f"“{plan.title(column)}”" for column in likely)
            notify(source, Message("columns-left-out", columns=left_out))

    plan.names = having("name")[:1]
    if having("name part") and (len(having("name part")) > 1 or not plan.names):
        plan.names = having("name part")
    elif having("name part"):
        plan.names = sorted(plan.names + having("name part"))
    plan.numbers = having("number")[:1]
    plan.aliases = [
        column
        for column in present
        if column not in plan.essays
        and columns.may_name(_at(header, column))
        and (roles[column] or prose[column] * 3 < filled[column])
    ]
    if options.id_column:
        plan.ids = _chosen(options.id_column, header, present)
        if not plan.ids:
            cause = Message("no-such-id-column", asked=options.id_column, columns=listing)
            raise unsettled(cause)
        plan.names = plan.ids
    else:
        leading = [c for c in present[:1] if roles[c] is None and not prose[c]]
        plan.ids = having("id")[:1] or plan.names or plan.numbers or having("serial")[:1]
        plan.ids = plan.ids or [column for column in leading if column < plan.essays[0]]
    return plan


def _chosen(asked: str, header: list[str], present: list[int]) -> list[int]:
    """By header, letter or number; several may be given between commas."""
    name = columns.folded(asked)
    ways: list[Callable[[int], bool]] = [
        lambda column: columns.folded(_at(header, column)) == name,
        lambda column: columns.bare(_at(header, column)) == (columns.bare(asked) or name),
        lambda column: name in (columns.letters(column).lower(), str(column + 1)),
    ]
    for way in ways:
        if matches := list(filter(way, present)):
            return matches
    if "," in name:
        each = [_chosen(part, header, present) for part in name.split(",") if part.strip()]
        return sorted({column for part in each for column in part}) if all(each) else []
    partial = [column for column in present if name in columns.folded(_at(header, column))]
    return partial if len(partial) == 1 and len(name) > 1 else []


def _essays(file: Submission, plan: _Plan, earlier_ids: set[str]) -> Found:
    table, width = plan.table, len(plan.header)
    namesakes = Counter(_label(cells, plan.ids) for _, cells in plan.rows()) if plan.numbers else {}
    for number, cells in plan.rows():
        if table.separator and width and any(map(str.strip, cells[width:])):
            if plan.essays != [width - 1]:
                yield InputError(file.source, Message("too-many-cells-in-row"), number)
                continue
            cells = [*cells[: width - 1], table.separator.join(cells[width - 1 :])]
        label, student = _label(cells, plan.ids), _label(cells, plan.names)
        texts = [_answer(cells, column) for column in plan.essays]
        is_total = _TOTAL.match(_label(cells, [0]) or label) and not any(map(_is_prose, texts))
        said = (_at(cells, c).strip(" \u3000\n-—") for c in plan.ids + plan.numbers + plan.essays)
        is_blank = not any(said)
        if not table.header and (is_total or is_blank):
            continue
        if plan.ids != plan.numbers and (not label or namesakes.get(label, 0) > 1):
            label = student = f"{label} {_label(cells, plan.numbers)}".strip()
        label = label or f"{file.name}:{number}"
        key = key_of(file.source, table.name, number, cells) if len(texts) > 1 else None
        answers = (_answer(cells, column) for column in plan.aliases)
        aliases = tuple(answer for answer in answers if 0 < len(answer) <= _LONGEST_NAME)
        for column, text in zip(plan.essays, texts, strict=True):
            id_ = f"{label}/{plan.title(column)[:30]}" if len(texts) > 1 else label
            if id_ in earlier_ids:
                id_ = f"{table.name}/{id_}"
            if table.header is None:
                text = _paragraphs_apart(text)
            reason = None if text.strip() else Message("not-submitted")
            document = Document(id_, text, checked=False, reason=reason)
            yield file.entry(document, Student(student or label, key, aliases))


def _paragraphs_apart(cell: str) -> str:
    """A line break in a cell was typed, so a blank line keeps it from passing for a wrap."""
    return _OPEN_LINE_END.sub("\n\n", re.sub(r"\r\n?", "\n", cell))
