"""A plain Word page of headings, notes and numbered items."""

from __future__ import annotations

from typing import Any

from docx.shared import Mm, Pt, RGBColor

from cged.intake.markup.office import Package
from cged.intake.own_output import stamp_copy
from cged.reports.quoting.printable import one_line
from cged.reports.word.blank import blank_document, saved

_INDENT = Mm(9)


class Handout:
    def __init__(self, header: str, title: str) -> None:
        self._document = blank_document(header)
        self._text: list[str] = []
        self._write(self._paragraph(after=4), title, bold=True, size=18)

    def heading(self, text: str) -> None:
        self._write(self._paragraph(before=12, after=4, keep=True), text, bold=True, size=13)

    def note(self, text: str, lead: str = "") -> None:
        if lead:
            self._write(self._paragraph(keep=True), lead, bold=True, size=10.5)
        self._write(self._paragraph(after=5), text, size=10.5)

    def item(
        self, number: int, line: tuple[str, str, str], below: str, *, faint: bool = False
    ) -> None:
        """The middle of `line` is set in bold."""
        first = self._paragraph(after=0 if faint else 5, keep=True)
        first.paragraph_format.left_indent = _INDENT
        first.paragraph_format.first_line_indent = -_INDENT
        self._write(first, f"{number}.").add_tab()
        for index, part in enumerate(line):
            self._write(first, part, bold=index == 1)
        second = self._paragraph(after=4 if faint else 9)
        second.paragraph_format.left_indent = _INDENT
        run = self._write(second, below, size=9 if faint else None)
        if faint:
            run.font.color.rgb = RGBColor(0x5D, 0x63, 0x6C)

    def saved(self) -> bytes:
        package = Package(saved(self._document), "worksheet")
        stamp_copy(package, "".join(self._text))
        return package.saved()

    def _paragraph(self, *, before: int = 0, after: int = 0, keep: bool = False) -> Any:
        paragraph = self._document.add_paragraph()
        spacing = paragraph.paragraph_format
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.0
        spacing.keep_with_next = keep or None
        return paragraph

    def _write(
        self, paragraph: Any, text: str, *, bold: bool = False, size: float | None = None
    ) -> Any:
        self._text.append(one_line(text))
        run = paragraph.add_run(self._text[-1])
        if bold:
            run.bold = True
        if size:
            run.font.size = Pt(size)
        return run
