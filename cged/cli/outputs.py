"""Writing diagnosed documents to every target: as they come, or together at the end."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import typer

from cged.annotation import Document
from cged.atomic import replacing
from cged.cli.console import tell
from cged.cli.overwriting import Guard
from cged.cli.targets import STREAMS, Format, Target
from cged.errors import CgedError
from cged.reports.file_names import CopyNames
from cged.reports.printable import printable

Add = Callable[[Document], object]


@dataclass(frozen=True)
class Style:
    lang: str = "en"
    anonymous: bool = False
    top: int | None = None
    every_mark: bool = False
    """Whether the copies carry the doubtful marks too."""


def write_all(
    documents: Iterable[Document], targets: Sequence[Target], style: Style, guard: Guard
) -> None:
    """No file is put in place unless `documents` comes to its end."""
    with ExitStack() as finishing:
        adders = [finishing.enter_context(_open(t, style, guard)) for t in reversed(targets)]
        for document in documents:
            if style.top:
                kept = (
                    replace(m, suggestions=m.suggestions[: style.top]) for m in document.mistakes
                )
                document = replace(document, mistakes=tuple(kept))
            for add in adders:
                add(document)


@contextmanager
def _open(target: Target, style: Style, guard: Guard) -> Iterator[Add]:
    if target.copies:
        yield from _copies(target, style, guard)
    elif target.format in STREAMS and not style.anonymous:
        with _stream(target, style) as add:
            yield add
    else:
        essays: list[Document] = []
        yield essays.append
        _write_together(essays, target, style)


def _write_together(essays: list[Document], target: Target, style: Style) -> None:
    if target.format is Format.DOCX:
        if len(essays) != 1:
            raise CgedError(
                f"{target.path}: a Word file holds one essay, and there are {len(essays)}. "
                "Use --format docx --out FOLDER"
            )
        _save(target.path, _copy(essays[0], target.format, style))
    elif target.format is Format.XLSX:
        from cged.reports.workbook import class_workbook

        _save(
            target.path,
            class_workbook(
                essays, lang=style.lang, anonymous=style.anonymous, every_mark=style.every_mark
            ),
        )
    elif target.format is Format.HTML:
        from cged.reports.page import class_report

        _save(
            target.path,
            class_report(
                essays, lang=style.lang, anonymous=style.anonymous, every_mark=style.every_mark
            ).encode(),
        )
    else:
        from cged.reports.anonymity import anonymised

        with _stream(target, style) as add:
            for essay in anonymised(essays, style.lang):
                add(essay)


def _copies(target: Target, style: Style, guard: Guard) -> Iterator[Add]:
    folder = target.path or Path()
    names = CopyNames(f".{target.format}")
    copies: dict[Path, Document] = {}

    def add(document: Document) -> None:
        path = folder / names.claim(document)
        guard.check(path, precious=True)
        copies[path] = document

    yield add
    for path, document in copies.items():
        with replacing(path) as draft:
            draft.write_bytes(_copy(document, target.format, style))
    tell(f"wrote {len(copies)} {'copy' if len(copies) == 1 else 'copies'} to hand back in {folder}")


def _copy(document: Document, format: Format, style: Style) -> bytes:
    if format is Format.DOCX:
        from cged.reports.word import marked_copy

        return marked_copy(document, lang=style.lang, every_mark=style.every_mark)
    from cged.reports.page import student_copy

    return student_copy(document, lang=style.lang, every_mark=style.every_mark).encode()


def _save(path: Path | None, content: bytes) -> None:
    if path is None:
        typer.echo(content, nl=False)
        return
    with _drafting(path) as draft:
        draft.write_bytes(content)


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    # A link stays a link: the file that it points to is replaced.
    with replacing(path.resolve() if path.is_symlink() else path) as draft:
        yield draft
    tell(f"wrote {path}")


@contextmanager
def _stream(target: Target, style: Style) -> Iterator[Add]:
    on_screen = target.path is None and sys.stdout.isatty()
    with _text_writer(target.path) as write:
        if target.format is Format.TEXT:
            from cged.reports.terminal import TerminalReport

            report = TerminalReport(style.lang, every_mark=style.every_mark)
            if on_screen:
                report.width = shutil.get_terminal_size().columns
                report.colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
            yield lambda document: write(report.render(document))
            write(report.totals())
        else:
            shown = printable if on_screen else str
            yield lambda document: write(shown(_lines(document, target.format, style)))


def _lines(document: Document, format: Format, style: Style) -> str:
    if format is Format.CGED:
        from cged.formats import cged_lines

        return cged_lines.render(document, style.top or 1)
    from cged.formats import jsonl

    return jsonl.render(document) + "\n"


@contextmanager
def _text_writer(path: Path | None) -> Iterator[Callable[[str], object]]:
    if path is None:
        yield lambda text: typer.echo(text, nl=False)
        return
    with (
        _drafting(path) as draft,
        draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file,
    ):
        yield file.write
