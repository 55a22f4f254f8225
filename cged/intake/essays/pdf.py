"""An essay in a PDF that has text, without its page numbers and running heads."""

from __future__ import annotations

import io
import logging
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from cged.errors import InputError
from cged.intake import limits
from cged.intake.students import key_of
from cged.intake.submission import Found, ReadOptions, Submission, is_caption
from cged.messages import Message
from cged.text.script import HAN

# pypdf reports every flaw that it repairs, which would reach the terminal.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_NUMBER = r"(\d{1,3}|[一二三四五六七八九十]{1,3})"
_PAGE_NUMBER = re.compile(
    rf"[-–—·~(（\[]*(\d{{1,3}}(/\d{{1,3}})?|page\d+((of|/)\d+)?|\d+of\d+|[ivx]{{1,4}}"
    rf"|(第{_NUMBER}[页頁⻚]?[,，/]?|共{_NUMBER}[页頁⻚][,，/]?){{1,2}}(?<=[页頁⻚]))[-–—·~)）\]]*",
    re.IGNORECASE,
)
_MARGIN_LINES = 4
_TONES = "āáǎàēéěèīíǐìōóǒòūúǔùǖǘǚǜ"
_GUIDE = re.compile(rf"(^|\n)[a-zɑɡü {_TONES}]+\n")


def read(file: Submission, options: ReadOptions) -> Found:
    pages = _pages(file)
    texts = _without_margins([text for text, _ in pages])
    whole = _without_guides("\n".join(filter(None, texts)))
    if whole and not file.student.key:
        file = replace(file, known_student=replace(file.student, key=key_of(file.source, whole)))
    essay = file.essay(whole, pictures=any(pictures for _, pictures in pages))
    scans = [
        str(number)
        for number, (text, (_, pictures)) in enumerate(zip(texts, pages, strict=True), 1)
        if pictures and is_caption(text)
    ]
    yield essay
    if scans and essay.reason is None:
        unread = file.essay("", pictures=True)
        yield replace(unread, id=f"{unread.id}, page {', '.join(scans)}")


def _pages(file: Submission) -> list[tuple[str, bool]]:
    """Each page's text, and whether it has pictures."""
    import pypdf

    data = file.data()
    try:
        reader = pypdf.PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(file.source, Message("password"))
        if len(reader.pages) > limits.PDF_PAGES:
            raise InputError(file.source, Message("too-many-pages", limit=limits.PDF_PAGES))
        return [_page(page, file) for page in reader.pages]
    except InputError:
        raise
    except Exception as error:  # A damaged PDF makes pypdf raise nearly any built-in error.
        raise InputError(file.source, Message("damaged-pdf")) from error


def _page(page: Any, file: Submission) -> tuple[str, bool]:
    contents = page.get_contents()
    size = 0 if contents is None else len(contents.get_data())
    file.allowance.take(size, 0, file.source)
    operators: set[bytes] = set()

    def note(operator: bytes, *_: Any) -> None:
        operators.add(operator)

    text = page.extract_text(visitor_operand_before=note)
    # Curves with no text at all are handwriting from a tablet, or text turned into outlines.
    drawn = bool(operators & {b"Do", b"INLINE IMAGE"}) or (b"c" in operators and not text.strip())
    return re.sub("[\ud800-\udfff\0]", "\ufffd", text), drawn


def _without_margins(pages: list[str]) -> list[str]:
    """Blank lines go too: in a PDF they come from line spacing, and would cut sentences."""
    lines = [[line.rstrip() for line in page.splitlines() if line.strip()] for page in pages]
    repeats = Counter(
        shape
        for page in lines
        for shape in {_shape(line) for line in page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]}
    )

    def is_margin(line: str) -> bool:
        if _PAGE_NUMBER.fullmatch("".join(line.split())):
            return True
        running = repeats[_shape(line)] >= max(2, len(pages) - 1) and is_caption(line)
        return running and not re.search("[，、]|[^\x00-\x7f],", line)

    return [
        "\n".join(
            line
            for index, line in enumerate(page)
            if _MARGIN_LINES <= index < len(page) - _MARGIN_LINES or not is_margin(line)
        )
        for page in lines
    ]


def _without_guides(text: str) -> str:
    """A pinyin guide comes out as a line of its own, in the middle of its sentence."""
    is_chinese = HAN.search(text)
    if is_chinese and any(set(guide[0]) & set(_TONES) for guide in _GUIDE.finditer(text)):
        return _GUIDE.sub("", text)
    return text


def _shape(line: str) -> str:
    return re.sub(r"[\d\s]+", "", line)
