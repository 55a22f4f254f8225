"""A plain Word page of headings, notes and numbered items. Lengths are in points."""

from __future__ import annotations

from lxml import etree

from cged.intake.markup.office import Element
from cged.intake.own_output import stamp_copy
from cged.reports.quoting.printable import one_line
from cged.reports.word.blank import add_paragraph, blank_package
from cged.reports.word.runs import add_run

_TWIPS = 20
_INDENT = 25.5
_SINGLE_SPACING = 12
_FAINT = "5D636C"


class Handout:
    def __init__(self, header: str, title: str) -> None:
        self._package, self._content = blank_package(header, "worksheet")
        self._w = self._content.w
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
        first = self._paragraph(after=0 if faint else 5, keep=True, left=_INDENT, hanging=_INDENT)
        self._add(self._write(first, f"{number}."), "tab")
        for index, part in enumerate(line):
            self._write(first, part, bold=index == 1)
        second = self._paragraph(after=4 if faint else 9, left=_INDENT)
        self._write(second, below, size=9 if faint else None, faint=faint)

    def saved(self) -> bytes:
        stamp_copy(self._package, "".join(self._text))
        return self._package.saved()

    def _paragraph(
        self, *, before: int = 0, after: int = 0, keep: bool = False, **indents: float
    ) -> Element:
        paragraph = add_paragraph(self._content)
        layout = self._add(paragraph, "pPr")
        if keep:
            self._add(layout, "keepNext")
        spacing = _in_twips(before=before, after=after, line=_SINGLE_SPACING)
        self._add(layout, "spacing", **spacing, lineRule="auto")
        if indents:
            self._add(layout, "ind", **_in_twips(**indents))
        return paragraph

    def _write(
        self,
        paragraph: Element,
        text: str,
        *,
        bold: bool = False,
        size: float | None = None,
        faint: bool = False,
    ) -> Element:
        """Returns the run. Word wants its properties in this order."""
        self._text.append(one_line(text))
        run = add_run(paragraph, self._w, self._text[-1]).getparent()
        run.insert(0, look := self._add(run, "rPr"))
        if bold:
            self._add(look, "b")
        if faint:
            self._add(look, "color", val=_FAINT)
        if size:
            self._add(look, "sz", val=round(2 * size))
        return run

    def _add(self, parent: Element, name: str, **values: object) -> Element:
        attributes = {self._w + key: str(value) for key, value in values.items()}
        return etree.SubElement(parent, self._w + name, attributes)


def _in_twips(**lengths: float) -> dict[str, int]:
    return {name: round(_TWIPS * points) for name, points in lengths.items()}
