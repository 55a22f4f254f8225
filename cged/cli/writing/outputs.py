"""Writing diagnosed documents to every target: as they come, or together at the end."""

from __future__ import annotations

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path

import typer

from cged.annotation import Document
from cged.atomic import Batch, open_text
from cged.cli.console import tell
from cged.cli.writing.overwriting import Guard
from cged.cli.writing.targets import STREAMS, Format, Target
from cged.errors import CgedError
from cged.reports.audience import CopyKind, for_student
from cged.reports.file_names import CopyNames
from cged.reports.quoting.printable import printable

Add = Callable[[Document], object]


@dataclass(frozen=True)
class Style:
    lang: str = "en"
    anonymous: bool = False
    top: int | None = None
    every_mark: bool = False
    """Whether the copies carry the doubtful marks too."""
    copies: CopyKind = "comments"


def write_all(
    documents: Iterable[Document], targets: Sequence[Target], style: Style, guard: Guard
) -> None:
    """No file is put in place unless `documents` comes to its end and every file is complete."""
    with Batch() as batch, ExitStack() as finishing:
        writer = _Writer(batch, style, guard)
        adders = [finishing.enter_context(writer.open(target)) for target in reversed(targets)]
        for document in documents:
            if style.top:
                kept = (
                    replace(m, suggestions=m.suggestions[: style.top]) for m in document.mistakes
                )
                document = replace(document, mistakes=tuple(kept))
            for add in adders:
                add(document)
    for news in writer.news:
        tell(news)


@dataclass
class _Writer:
    batch: Batch
    style: Style
    guard: Guard
    news: list[str] = field(default_factory=list)
    """What to say once the files are in place."""

    @contextmanager
    def open(self, target: Target) -> Iterator[Add]:
        if target.exercises:
            yield from self._exercises(target)
        elif target.copies:
            yield from self._copies(target)
        elif target.format in STREAMS and not self.style.anonymous:
            with self._stream(target) as add:
                yield add
        else:
            essays: list[Document] = []
            yield essays.append
            if target.format in STREAMS:
                self._stream_anonymously(essays, target)
            else:
                self._save(target, _whole_file(essays, target, self.style))

    def _copies(self, target: Target) -> Iterator[Add]:
        folder = target.path or Path()
        names = CopyNames(f".{target.format}")
        essays: list[Document] = []
        yield essays.append
        copies = {folder / names.claim(essay): essay for essay in essays}
        for path, document in copies.items():
            self._save_in(target, path, _copy(document, target.format, self.style))
        self.guard.name_stale_copies(target, copies)
        noun = "copy" if len(copies) == 1 else "copies"
        self.news.append(f"wrote {len(copies)} {noun} to hand back in {folder}")

    def _exercises(self, target: Target) -> Iterator[Add]:
        from cged.reports.teaching.worksheets import worksheets

        folder, essays = target.path or Path(), list[Document]()
        yield essays.append
        reviewed = [for_student(essay) for essay in essays if essay.corrections]
        files = worksheets(essays, lang=self.style.lang, reviewed=reviewed)
        sheets = {folder / name: data for name, data in files.items()}
        for path, content in sheets.items():
            self._save_in(target, path, content)
        self.guard.name_stale_copies(target, sheets)
        none = "wrote no exercises, since no sure mark has a grammar point"
        self.news.append(f"wrote the worksheets and answer keys in {folder}" if sheets else none)

    def _save_in(self, target: Target, path: Path, content: bytes) -> None:
        with self._drafting(path, target) as draft:
            draft.write_bytes(content)

    def _save(self, target: Target, content: bytes) -> None:
        if target.path is None:
            typer.echo(content, nl=False)
        else:
            self._save_in(target, target.path, content)

    @contextmanager
    def _drafting(self, path: Path, target: Target) -> Iterator[Path]:
        with self.batch.drafting(path, _place(target)) as draft:
            yield draft
        # The user may have begun on it while the class was diagnosed.
        self.guard.check(path)
        if not target.copies:
            self.news.append(f"wrote {path}")

    def _stream_anonymously(self, essays: list[Document], target: Target) -> None:
        from cged.reports.anonymity import anonymised

        with self._stream(target) as add:
            for essay in anonymised(essays, self.style.lang):
                add(essay)

    @contextmanager
    def _stream(self, target: Target) -> Iterator[Add]:
        style, on_screen = self.style, target.path is None and sys.stdout.isatty()
        with self._text_writer(target) as write:
            if target.format is Format.TEXT:
                from cged.reports.terminal import TerminalReport

                report = TerminalReport(style.lang, every_mark=style.every_mark)
                if on_screen:
                    report.width = shutil.get_terminal_size().columns
                    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
                    report.colour = not plain
                yield lambda document: write(report.render(document))
                write(report.totals())
            else:
                shown = printable if on_screen else str

                def add(document: Document) -> None:
                    for piece in _lines(document, target.format, style):
                        write(shown(piece))

                yield add

    @contextmanager
    def _text_writer(self, target: Target) -> Iterator[Callable[[str], object]]:
        if target.path is None:
            yield lambda text: typer.echo(text, nl=False)
            return
        with self._drafting(target.path, target) as draft, open_text(draft) as file:
            yield file.write


def _place(target: Target) -> Path:
    places = target.places()
    return places[-1] if places[0].exists() else places[0]


def _whole_file(essays: list[Document], target: Target, style: Style) -> bytes:
    from cged.reports.page import class_report
    from cged.reports.workbook import class_workbook

    if target.format is Format.DOCX:
        if len(essays) != 1:
            raise CgedError(
                f"{target.path}: a Word file holds one essay, and there are {len(essays)}. "
                "Use --format docx --out FOLDER"
            )
        return _copy(essays[0], target.format, style)
    report = class_workbook if target.format is Format.XLSX else class_report
    content = report(
        essays, lang=style.lang, anonymous=style.anonymous, every_mark=style.every_mark
    )
    return content.encode() if isinstance(content, str) else content


def _copy(document: Document, format: Format, style: Style) -> bytes:
    if format is Format.DOCX:
        from cged.reports.word.copy import marked_copy

        return marked_copy(
            document, lang=style.lang, every_mark=style.every_mark, kind=style.copies
        )
    from cged.reports.page import student_copy

    page = student_copy(document, lang=style.lang, every_mark=style.every_mark, kind=style.copies)
    return page.encode()


def _lines(document: Document, format: Format, style: Style) -> Iterable[str]:
    if format is Format.CGED:
        from cged.formats import cged_lines

        return [cged_lines.render(document, style.top or 1)]
    from cged.formats import jsonl

    return chain(jsonl.render_pieces(document), "\n")
