"""Which reader a file needs. Its first bytes count for more than its name, which is often wrong."""

from __future__ import annotations

import re
from typing import Literal

from cged.errors import InputError
from cged.intake.submission import NotAnEssay, Submission

Kind = Literal[
    "plain_text", "markdown", "web_page", "word", "pdf", "workbook", "delimited", "jsonl",
    "archive", "picture",
]  # fmt: skip

TOTALS_PREFIX = "cged: "
"""It starts the last line of a text report."""

_TOTALS = re.compile(rf"^{TOTALS_PREFIX}\D+\d+\D+\d+\D+\d+\D{{0,4}}\Z", re.MULTILINE)
_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(
    rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei", re.S
)
_JSON_LINE = re.compile(rb'(\xef\xbb\xbf)?\{ ?"[^"\n]*" ?:')
_WEB_PAGE = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype html|html|table)\b", re.IGNORECASE)

_TEXT_SUFFIXES: dict[str, Kind] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "web_page",
    ".htm": "web_page",
    ".xhtml": "web_page",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
}
_PICTURE_SUFFIXES = {".jpg", ".jpeg", ".png", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic"}
_BINARY_SUFFIXES = {".docx", ".docm", ".xlsx", ".xlsm", ".pdf", ".zip"}
_OLD_WORD = "an old Word file (.doc); save it as .docx"
_UNSUPPORTED = {
    suffix: cause
    for suffixes, cause in {
        ".doc .dot": _OLD_WORD,
        ".wps .wpt": "a WPS file; save it as .docx",
        ".rtf": "a Rich Text file; save it as .docx",
        ".odt": "an OpenDocument text; save it as .docx",
        ".pages": "a Pages file; export it as .docx",
        ".mht .mhtml .eml .msg": "a saved message or web archive; save its text as .docx or .txt",
        ".gdoc .url .lnk .webloc": "a link, not the essay; download the essay as .docx",
        ".ods .et .numbers .xlsb": "a kind of sheet that cged does not read; save it as .xlsx",
        ".ppt .pptx .odp .key .dps": "a presentation; save its text as .docx or .txt",
        ".rar .7z .tar .gz .tgz .bz2 .xz": "an archive other than ZIP; unpack it first",
        ".mp3 .m4a .wav .amr .mp4 .mov": "a recording; ask for the typed text",
    }.items()
    for suffix in suffixes.split()
}


def is_text(file: Submission) -> bool:
    start = _start(file)
    return not (
        start.startswith((*_ZIP, _OLD_OFFICE, b"%PDF-", b"{\\rtf")) or _PICTURE.match(start)
    )


def kind_of(file: Submission) -> Kind:
    """Raises InputError, saying what to save it as, for a file that no reader takes."""
    start, suffix = _start(file), file.name.suffix.lower()
    if not start:
        return "plain_text"
    if start.startswith(_ZIP):
        return _kind_of_zip(file, suffix)
    if start.startswith(_OLD_OFFICE):
        return _kind_of_old_office(file, suffix)
    if start.startswith(b"%PDF-") or (suffix == ".pdf" and b"%PDF-" in start):
        return "pdf"
    if _PICTURE.match(start) or suffix in _PICTURE_SUFFIXES:
        return "picture"
    if start.startswith(b"{\\rtf"):
        raise InputError(file.source, _UNSUPPORTED[".rtf"])
    if suffix == ".xls":
        # Many school systems export a web page, or tab-separated text, under this name.
        return "workbook" if _WEB_PAGE.match(start) else "delimited"
    if suffix in _UNSUPPORTED:
        raise InputError(file.source, _UNSUPPORTED[suffix])
    if suffix in _BINARY_SUFFIXES:
        raise InputError(file.source, f"damaged, or not really a {suffix} file; save it again")
    if suffix not in _TEXT_SUFFIXES and b"\0\0\0\0" in start:
        raise InputError(file.source, "not a text file; save it as .docx or .txt")
    if not file.named and _is_text_report(file):
        raise NotAnEssay(file.source, "a report written by cged")
    if not suffix and _JSON_LINE.match(start):
        return "jsonl"
    return _TEXT_SUFFIXES.get(suffix, "plain_text")


def _start(file: Submission) -> bytes:
    with file.open() as stream:
        return stream.read(1024)


def _is_text_report(file: Submission) -> bool:
    with file.open() as stream:
        stream.seek(max(0, file.size - 400))
        ending = stream.read(400)
    # Windows PowerShell saves redirected output as UTF-16.
    encoding = "utf-16-le" if ending.endswith(b"\0") else "utf-8"
    return bool(_TOTALS.search(ending.decode(encoding, errors="replace")))


def _kind_of_zip(file: Submission, suffix: str) -> Kind:
    if suffix == ".zip":
        return "archive"
    from cged.intake import archive

    with archive.opened(file) as zipped:
        names = {name.lower().replace("\\", "/") for name in zipped.namelist()}
    if any(name.startswith("word/") for name in names):
        return "word"
    if "xl/workbook.xml" in names:
        return "workbook"
    if suffix in _UNSUPPORTED:
        raise InputError(file.source, _UNSUPPORTED[suffix])
    if suffix:
        raise InputError(file.source, "not a Word file or a workbook; save it as .docx or .xlsx")
    return "archive"


def _kind_of_old_office(file: Submission, suffix: str) -> Kind:
    """One container serves .doc, .xls, .wps and every encrypted Office file; its streams differ."""
    data = file.data()

    def holds(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in data

    if holds("EncryptedPackage"):
        raise InputError(file.source, "protected by a password; save it without one")
    if suffix in (".xls", ".xlsx", ".et") or (holds("Workbook") and not holds("WordDocument")):
        return "workbook"
    if suffix == ".docx" and not holds("WordDocument"):
        cause = "protected by a password, or an old Word file; save it as .docx without a password"
        raise InputError(file.source, cause)
    raise InputError(file.source, _UNSUPPORTED.get(suffix, _OLD_WORD))
