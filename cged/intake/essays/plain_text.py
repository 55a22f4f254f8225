"""A text file: one essay, one essay a line, or a list of texts with their ids."""

from __future__ import annotations

import re
from functools import cache
from itertools import islice

from cged.annotation import Document
from cged.formats import cged_lines
from cged.formats.corpus import parse_corpus
from cged.formats.decoding import split_lines
from cged.intake.sheets import delimited, id_list
from cged.intake.submission import Found, ReadOptions, Submission
from cged.messages import Message, notify

_ROW = re.compile(r"[^\t]+\t\S|[\w.-]+[,;]", re.ASCII)
_LAST_MARKS = tuple('。！？.!?…”’」』"')


def read(file: Submission, options: ReadOptions) -> Found:
    """No generator, which would keep its copies of the text while that is diagnosed."""
    if options.layout == "essay":
        return iter([file.essay(file.text())])
    if options.layout == "lines":
        return _each_line(file) if options.keep_lines else _essay_a_line(file)
    # A long list is never held whole: its first lines say what it is.
    whole = cache(file.text)
    lines = file.lines if file.is_long else lambda: split_lines(whole())
    head = list(islice(lines(), 200))
    if options.layout == "auto" and delimited.has_header(head, options):
        notify(file.source, Message("read-as-sheet"))
        return delimited.read_sheet(file, whole(), options)
    untitled = head[id_list.title_length(head, padded=True) :]
    is_corpus = parse_corpus("\n".join(untitled), file.source) is not None
    if id_list.recognises(untitled, file.source) if is_corpus else options.layout == "list":
        if options.layout == "auto" and not any(line[:5].lower() == "(sid=" for line in head):
            notify(file.source, Message("read-as-list"))
        return id_list.read(file, lines, head, options)
    if is_corpus and (corpus := parse_corpus(whole(), file.source)) is not None:
        return file.corpus(corpus)
    if options.keep_lines and file.named and not _is_wrapped(head):
        return _each_line(file)
    if not options.keep_lines and (hint := _other_layout(head, file.alone)):
        notify(file.source, hint)
    return iter([file.essay(whole())])


def _essay_a_line(file: Submission) -> Found:
    nothing = True
    for number, line in enumerate(file.lines(), 1):
        if line.strip():
            nothing = False
            yield file.entry(Document(f"{file.name}:{number}", line, checked=False))
    if nothing:
        yield file.essay("")


def _each_line(file: Submission) -> Found:
    """The lines of a lone file have no ids of their own, only numbers."""
    for number, line in enumerate(file.lines(), 1):
        if file.alone:
            yield Document(str(number), line, checked=False)
        else:
            yield file.entry(Document(f"{file.name}:{number}", line, checked=False))


def _is_wrapped(head: list[str]) -> bool:
    """Whether most lines stop at one width, in the middle of running text."""
    lines = [line.rstrip() for line in head if line.strip()]
    widest = max(map(len, lines), default=0)
    cut = [line for line in lines if len(line) >= widest - 2 and not line.endswith(_LAST_MARKS)]
    return len(lines) > 1 and 2 * len(cut) >= len(lines) and any("。" in line for line in lines)


def _other_layout(head: list[str], alone: bool) -> Message | None:
    lines = [line.rstrip() for line in head if line.strip()]
    if sum(bool(cged_lines.TEXT_LINE.match(line)) for line in lines) >= max(2, len(lines) / 2):
        return Message("may-be-list")
    if sum(bool(_ROW.match(line.strip())) for line in lines) >= max(2, 0.9 * len(lines)):
        return Message("may-be-sheet")
    # No title and no indents. Among other files it takes more, or most would get a notice.
    whole = [line for line in lines if line.endswith(_LAST_MARKS) and not line[0].isspace()]
    telling = alone or sum(len(line) >= 100 for line in whole) >= 10
    if telling and len(whole) >= max(2, 0.9 * len(lines)):
        return Message("may-be-lines")
    return None
