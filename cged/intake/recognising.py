"""Which reader a file needs. Its first bytes count for more than its name, which is often wrong."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cged.annotation import Document
from cged.errors import InputError
from cged.intake import archive
from cged.intake.essays import markdown, pdf, picture, plain_text, web_page, word
from cged.intake.sheets import delimited, records, workbook
from cged.intake.submission import ReadOptions, Submission
from cged.messages import Message

Reader = Callable[[Submission, ReadOptions], Iterator[Document | InputError | Submission]]
"""It yields essays, the errors of single rows, or the files inside. It imports its library only
when it is called, so that a run pays for none that it does not use."""


@dataclass(frozen=True)
class Format:
    """One with neither a `start` nor a `part` is text, and is known by its suffix alone."""

    read: Reader
    suffixes: str
    start: bytes | None = None
    """A pattern for its first bytes."""
    part: str | None = None
    """For one that is a ZIP file: how the name of one of its entries begins."""


FORMATS = (
    Format(word.read, ".docx .docm", part="word/"),
    Format(workbook.read, ".xlsx .xlsm", part="xl/workbook.xml"),
    Format(archive.read, ".zip", start=rb"PK\x03\x04|PK\x05\x06"),
    Format(pdf.read, ".pdf", start=rb"%PDF-"),
    Format(picture.read, "", start=picture.START),
    Format(picture.read, ".jpg .jpeg .png .gif .bmp .tif .tiff .webp .heic"),
    Format(markdown.read, ".md .markdown"),
    Format(web_page.read, ".html .htm .xhtml"),
    Format(delimited.read, ".csv .tsv"),
    Format(records.read, ".json .jsonl .ndjson"),
)
_BY_SUFFIX = {suffix: each for each in FORMATS for suffix in each.suffixes.split()}
_UNSUPPORTED = {
    suffix: code
    for code, suffixes in {
        "old-word": ".doc .dot",
        "wps": ".wps .wpt",
        "rich-text": ".rtf",
        "open-document": ".odt",
        "pages": ".pages",
        "saved-message": ".mht .mhtml .eml .msg",
        "link": ".gdoc .url .lnk .webloc",
        "other-sheet": ".ods .et .numbers .xlsb",
        "presentation": ".ppt .pptx .odp .key .dps",
        "other-archive": ".rar .7z .tar .gz .tgz .bz2 .xz",
        "recording": ".mp3 .m4a .wav .amr .mp4 .mov",
    }.items()
    for suffix in suffixes.split()
}
_OLD_OFFICE, _RICH_TEXT = b"\xd0\xcf\x11\xe0", b"{\\rtf"
_JSON_LINE = re.compile(rb'(\xef\xbb\xbf)?\{ ?"[^"\n]*" ?:')
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|table)\b", re.IGNORECASE)


def is_text(file: Submission) -> bool:
    start = _start(file)
    return not (_by_start(start) or start.startswith((_OLD_OFFICE, _RICH_TEXT)))


def reader_for(file: Submission) -> Reader:
    """Raises InputError, saying what to save it as, for a file that no reader takes."""
    start, suffix = _start(file), file.name.suffix.lower()
    if not start:
        return plain_text.read
    if reader := _by_start(start):
        return _for_zip(file, suffix) if reader is archive.read else reader
    if start.startswith(_OLD_OFFICE):
        return _for_old_office(file, suffix)
    if start.startswith(_RICH_TEXT):
        raise InputError(file.source, Message("rich-text"))
    if suffix == ".pdf" and b"%PDF-" in start:
        return pdf.read
    if suffix == ".xls":
        # Many school systems export a web page, or tab-separated text, under this name.
        return workbook.read if _WEB_PAGE.match(start) else delimited.read
    if suffix in _UNSUPPORTED:
        raise InputError(file.source, Message(_UNSUPPORTED[suffix]))
    if claimed := _BY_SUFFIX.get(suffix):
        if claimed.start or claimed.part:
            raise InputError(file.source, Message("wrong-suffix", suffix=suffix))
        return claimed.read
    if b"\0\0\0\0" in start:
        raise InputError(file.source, Message("not-text"))
    return records.read if not suffix and _JSON_LINE.match(start) else plain_text.read


def _start(file: Submission) -> bytes:
    with file.open() as stream:
        return stream.read(1024)


def _by_start(start: bytes) -> Reader | None:
    return next((f.read for f in FORMATS if f.start and re.match(f.start, start, re.DOTALL)), None)


def _for_zip(file: Submission, suffix: str) -> Reader:
    if suffix == ".zip":
        return archive.read
    with archive.opened(file) as zipped:
        names = {name.lower().replace("\\", "/") for name in zipped.namelist()}
    for each in FORMATS:
        if each.part and any(name.startswith(each.part) for name in names):
            return each.read
    if suffix:
        raise InputError(file.source, Message(_UNSUPPORTED.get(suffix, "not-office")))
    return archive.read


def _for_old_office(file: Submission, suffix: str) -> Reader:
    """One container serves .doc, .xls, .wps and every encrypted Office file; its streams differ."""
    import olefile

    data = io.BytesIO(file.data())
    try:
        with olefile.OleFileIO(data) as container:
            streams = {path[0] for path in container.listdir()}
    except Exception:  # A damaged one makes olefile raise nearly any built-in error.
        streams = set()
    if "EncryptedPackage" in streams:
        raise InputError(file.source, Message("password"))
    if "WordDocument" not in streams:
        if "Workbook" in streams or suffix in (".xls", ".xlsx", ".et"):
            return workbook.read
        if suffix == ".docx":
            raise InputError(file.source, Message("password-or-old-word"))
    raise InputError(file.source, Message(_UNSUPPORTED.get(suffix, "old-word")))
