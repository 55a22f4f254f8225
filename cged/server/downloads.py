"""The files that an assignment can be downloaded as."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable
from typing import Literal, NamedTuple

from cged.annotation import Document
from cged.errors import CgedError
from cged.formats import cged_xml
from cged.reports.file_names import CopyNames, safe_name
from cged.reports.page import class_report, student_copy
from cged.reports.word.copy import marked_copy
from cged.reports.wording.labels import Lang
from cged.reports.workbook import class_workbook
from cged.server.store.store import Store

Kind = Literal["report", "workbook", "word-copies", "page-copies", "corrected", "training"]

_TITLES: dict[Kind, dict[Lang, str]] = {
    "report": {"en": "class report", "zh": "全班报告"},
    "workbook": {"en": "workbook", "zh": "工作簿"},
    "word-copies": {"en": "Word copies", "zh": "批注文档"},
    "page-copies": {"en": "web copies", "zh": "批注网页"},
    "corrected": {"en": "corrected", "zh": "修改稿"},
    "training": {"en": "reviewed", "zh": "训练数据"},
}


class Download(NamedTuple):
    name: str
    content: bytes


def download(store: Store, assignment: int, kind: Kind, lang: Lang, anonymous: bool) -> Download:
    name, essays = store.assignment_name(assignment), store.essays(assignment)
    # An assignment may be named after a student's file.
    nameless = anonymous and kind in ("report", "workbook")
    stem = _TITLES[kind][lang] if nameless else f"{safe_name(name)} - {_TITLES[kind][lang]}"
    documents = (essay.for_reports() for essay in essays.values())
    checked = {key: essay for key, essay in essays.items() if essay.reason is None}
    if not checked and kind in ("word-copies", "page-copies", "corrected"):
        raise CgedError("No essay of this assignment was checked.")
    match kind:
        case "report":
            page = class_report(documents, lang=lang, anonymous=anonymous)
            return Download(f"{stem}.html", page.encode())
        case "workbook":
            return Download(
                f"{stem}.xlsx", class_workbook(documents, lang=lang, anonymous=anonymous)
            )
        case "word-copies":
            originals = (essay.for_reports(store.word_file(key)) for key, essay in essays.items())
            return _files(stem, ".docx", ((d, marked_copy(d, lang=lang)) for d in originals))
        case "page-copies":
            pages = ((d, student_copy(d, lang=lang).encode()) for d in documents)
            return _files(stem, ".html", pages)
        case "corrected":
            texts = ((e.for_reports(), e.corrected_text.encode()) for e in checked.values())
            return _files(stem, ".txt", texts)
        case "training":
            # Training data gets passed around, so its ids do not name the students.
            units = [unit for key, e in essays.items() if (unit := e.for_training(f"essay-{key}"))]
            return Download(f"{stem}.xml", _training_xml(units).encode())


def _training_xml(units: list[Document]) -> str:
    if not units:
        raise CgedError("No essay is reviewed yet: decide an essay's flags, and finish it.")
    if any(mistake.type == "E" for unit in units for mistake in unit.mistakes):
        raise CgedError("CGED XML holds only the marks of Chinese essays.")
    return "".join(cged_xml.render(units))


def _files(stem: str, suffix: str, files: Iterable[tuple[Document, bytes]]) -> Download:
    """A ZIP archive of the files; a single one comes as it is."""
    names, buffer = CopyNames(suffix), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for document, content in files:
            archive.writestr(str(names.claim(document)), content)
        count = len(archive.namelist())
    return (
        Download(stem + suffix, content)
        if count == 1
        else Download(f"{stem}.zip", buffer.getvalue())
    )
