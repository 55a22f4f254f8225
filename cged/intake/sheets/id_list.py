"""A list of ids and texts as people save it: perhaps under a title, or with further columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from cged.errors import InputError
from cged.formats import cged_lines
from cged.formats.cged_lines import TEXT_LINE
from cged.formats.corpus import parse_corpus
from cged.formats.tab_rows import unquoted
from cged.intake.sheets import tables
from cged.intake.sheets.headers import is_title
from cged.intake.sheets.table import Row, Table
from cged.intake.submission import Found, ReadOptions, Submission, is_caption
from cged.messages import Message, notify

Lines = Callable[[], Iterable[str]]


def title_length(head: list[str], *, padded: bool) -> int:
    """How many lines stand above the list; if `padded`, with the tabs that a spreadsheet adds."""
    starts = [TEXT_LINE.match(unquoted(line)) for line in head]
    ids = [start["id"] or "" for start in starts if start and start.string[start.end() :].strip()]
    length = 0
    for number, (line, start) in enumerate(zip(head, starts, strict=True), 1):
        if not (title := line.rstrip()):
            continue
        if not ids or "\t" in title or (start and start["sid"]):
            break
        # A bare sentence may be a text that has lost its id.
        if "\t" not in line and (padded or not is_caption(title)):
            break
        if not is_title(title, ids):
            break
        length = number
    return length


def recognises(head: list[str], source: str) -> bool:
    """Other corpus layouts have a tab after an id too, but read something else from the line."""
    lines = [line for line in map(unquoted, head) if TEXT_LINE.match(line)]
    if 2 * len(lines) <= sum(bool(line.strip()) for line in head):
        return False
    try:
        first = next(parse_corpus("\n".join(lines), source) or iter(()), None)
    except InputError:
        return False
    return first == next(cged_lines.parse_texts(lines, source), None)


def read(file: Submission, lines: Lines, head: list[str], options: ReadOptions) -> Found:
    if skipped := title_length(head, padded=False):
        notify(file.source, Message("read-as-title"), skipped)

    def numbered() -> Iterator[tuple[int, str]]:
        return islice(enumerate(map(unquoted, lines()), 1), skipped, None)

    if options.layout == "auto" and _has_columns(head[skipped:]):
        notify(file.source, Message("list-has-columns"))
        return _columns(file, numbered, options)
    return _entries(file, numbered())


def _cells(line: str) -> list[str] | None:
    start = TEXT_LINE.match(line)
    return start and [start["sid"] or start["id"], *line[start.end() :].split("\t")]


def _has_columns(head: list[str]) -> bool:
    """Columns give nearly every line as many tabs, which tabs typed in texts do not."""
    rows = [cells for line in head if (cells := _cells(unquoted(line)))]
    crowded = Counter(len(cells) for cells in rows if sum(map(bool, map(str.strip, cells))) > 2)
    if not crowded:
        return False
    ((width, _),) = crowded.most_common(1)
    return sum(len(cells) == width for cells in rows) >= max(2, 0.9 * len(rows))


def _columns(
    file: Submission, lines: Callable[[], Iterable[tuple[int, str]]], options: ReadOptions
) -> Found:
    for number, line in lines():
        if line.strip() and not _cells(line):
            yield InputError(file.source, Message("no-id"), number)

    def rows() -> Iterator[Row]:
        return ((number, cells) for number, line in lines() if (cells := _cells(line)))

    yield from tables.read(file, [Table(rows, header=[])], options)


def _entries(file: Submission, lines: Iterable[tuple[int, str]]) -> Found:
    """Line by line, so that one bad line costs none of the others."""
    nothing, has_told = True, False
    for number, line in lines:
        try:
            for document in cged_lines.parse_texts([line], file.source):
                # The shared task's own texts have tabs in them.
                is_bare = not line.lstrip().lower().startswith("(sid=")
                if is_bare and not has_told and "\t" in (document.text or "").strip():
                    notify(file.source, Message("tab-in-text"), number)
                    has_told = True
                nothing = False
                yield file.entry(document)
        except InputError as error:
            yield InputError(file.source, error.cause, number)
    if nothing:
        yield file.essay("")
