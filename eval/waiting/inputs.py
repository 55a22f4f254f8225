"""A class's essays, in the forms that they are handed in."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

import docx
import xlsxwriter

from cged.annotation import Mistake
from cged.datasets import catalogue

CLASS = 40
SIZES = (CLASS, 10 * CLASS)
_ESSAY_CHARACTERS = 400
_CORPORA = ("hsk2018-test", "hsk2020-test", "hsk2016-test")


def essays() -> dict[str, list[Mistake]]:
    """With their annotated mistakes. Each unit of the tests is a paragraph, and none recurs."""
    units = {unit.text: unit for name in _CORPORA for unit in catalogue.load(name)}
    found, text, mistakes = {}, "", []
    for paragraph, unit in units.items():
        if paragraph and paragraph.isprintable():
            shift = len(text)
            mistakes += [
                replace(m, start=m.start + shift, end=m.end + shift) for m in unit.mistakes
            ]
            text += f"{paragraph}\n\n"
        if len(text) > _ESSAY_CHARACTERS:
            found[text.removesuffix("\n\n")] = mistakes
            text, mistakes = "", []
    return found


def word_document(text: str) -> docx.document.Document:
    document = docx.Document()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    return document


def word_file(text: str) -> bytes:
    word_document(text).save(output := io.BytesIO())
    return output.getvalue()


def archive(files: Mapping[str, bytes], size: int) -> bytes:
    with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in islice(files.items(), size):
            zipped.writestr(name, content)
    return output.getvalue()


def sheet(texts: Sequence[str]) -> bytes:
    with xlsxwriter.Workbook(output := io.BytesIO(), {"in_memory": True}) as book:
        rows = book.add_worksheet()
        rows.write_row(0, 0, ["姓名", "作文"])
        for number, text in enumerate(texts, 1):
            rows.write_row(number, 0, [f"学生{number:03}", text])
    return output.getvalue()


def folder(path: Path, files: Mapping[str, bytes], size: int) -> Path:
    path.mkdir()
    for name, content in islice(files.items(), size):
        (path / name).write_bytes(content)
    return path
