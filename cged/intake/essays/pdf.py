"""An essay in a PDF that has text, without its page numbers and running heads."""

from __future__ import annotations

import re
from dataclasses import replace

from cged.formats.decoding import MOST_UNDECODABLE
from cged.intake.markup.garbling import garbled_characters
from cged.intake.markup.pdf_margins import bodies
from cged.intake.markup.pdf_pages import UNKNOWN, Line, read_pages
from cged.intake.students import key_of
from cged.intake.submission import Found, ReadOptions, Submission, is_caption
from cged.messages import Message, notify
from cged.text.script import HAN

_TONES = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"
_GUIDE = re.compile(rf"(^|\n)[a-zɑɡü {_TONES}]+\n")
_ONE_SQUARE = re.compile(r"\s*(\w[^\w\s]?|[^\w\s]{1,2}|[0-9A-Za-z]{2})")
_FEW_SYMBOLS = 2


def read(file: Submission, options: ReadOptions) -> Found:
    pages = [page._replace(lines=_squares_joined(page.lines)) for page in read_pages(file)]
    texts = ["\n".join(line.text for line in lines) for lines in bodies(pages)]
    whole = _without_guides("\n".join(filter(None, texts)))
    pictures = any(page.has_pictures for page in pages)
    if not (whole.strip() or pictures):
        # Damage that takes a page's content leaves a file that looks sound and blank.
        yield file.unchecked(Message("blank-pdf"))
        return
    garbled = sum(map(garbled_characters, whole.split("\n")))
    if garbled > max(_FEW_SYMBOLS, MOST_UNDECODABLE * len(whole)):
        yield file.unchecked(Message("garbled-font"))
        return
    if garbled and UNKNOWN in whole:
        notify(file.source, Message("unknown-glyphs", count=whole.count(UNKNOWN)))
    scans = [
        str(number)
        for number, (text, page) in enumerate(zip(texts, pages, strict=True), 1)
        if page.has_pictures and is_caption(text)
    ]
    if whole and not file.student.key:
        file = replace(file, known_student=replace(file.student, key=key_of(file.source, whole)))
    essay = file.essay(whole, pictures=pictures)
    yield essay
    if scans and essay.reason is None:
        unread = file.unchecked(Message("picture"))
        yield replace(unread, id=f"{unread.id}, page {', '.join(scans)}")


def _squares_joined(lines: list[Line]) -> list[Line]:
    """Squared paper and vertical writing come out a character a line."""
    runs: list[list[Line]] = []
    for line in lines:
        if runs and _continues(runs[-1], line):
            runs[-1].append(line)
        else:
            runs.append([line])
    return [run[0]._replace(text="".join(line.text for line in run)) for run in runs]


def _continues(run: list[Line], line: Line) -> bool:
    last = run[-1]
    if not (_ONE_SQUARE.fullmatch(last.text) and _ONE_SQUARE.fullmatch(line.text)):
        return False
    size = last.bottom - last.top
    across = line.left > last.left and abs(line.top - run[0].top) < size / 2
    down = 0 < line.top - last.top < 2 * size and abs(line.left - last.left) < size
    return across or (down and not (last.text.isascii() or line.text.isascii()))


def _without_guides(text: str) -> str:
    """A pinyin guide comes out as a line of its own, in the middle of its sentence."""
    if HAN.search(text) and any(set(guide[0]) & set(_TONES) for guide in _GUIDE.finditer(text)):
        return _GUIDE.sub("", text)
    return text
