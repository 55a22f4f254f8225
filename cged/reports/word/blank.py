"""A new Word file, set up for Chinese."""

from __future__ import annotations

import io
import re
from functools import cache

from lxml import etree

from cged.intake.markup.office import Element, Package
from cged.intake.markup.word_text import Piece, WordText
from cged.reports.quoting.printable import one_line, printable
from cged.reports.word.runs import add_run
from cged.text.paragraphs import paragraphs

_STYLES = ("Normal", "Header", "Header Char", "Default Paragraph Font", "Normal Table", "No List")
_LINE = re.compile("[^\r\n\v\f\x85\u2028\u2029]+")


def blank_package(header: str, source: str) -> tuple[Package, WordText]:
    package = Package(_template(), source)
    content = WordText(package)
    part = package.xml(package.related(content.main_part, "header") or "")
    add_run(part.find(f"{content.w}p"), content.w, one_line(header))
    return package, content


@cache
def _template() -> bytes:
    import docx
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt

    blank = docx.Document()
    # python-docx's own has 800 KB of styles, which take most of the time that a file needs.
    for style in list(blank.styles):
        if style.name not in _STYLES:
            style.delete()
    for owner in (blank.part, blank.part.package):
        for key, link in list(owner.rels.items()):
            if link.reltype.endswith(("stylesWithEffects", "numbering", "thumbnail", "customXml")):
                del owner.rels[key]
    blank.core_properties.author = ""
    section = blank.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.header.is_linked_to_previous = False
    style = blank.styles["Normal"]
    style.font.size, style.paragraph_format.line_spacing = Pt(12), 1.5
    # Without these, Word sets Han characters in a Japanese font.
    formatting = style.element.get_or_add_rPr()
    formatting.get_or_add_rFonts().set(qn("w:eastAsia"), "SimSun")
    etree.SubElement(formatting, qn("w:lang"), {qn("w:eastAsia"): "zh-CN"})
    blank.save(output := io.BytesIO())
    return output.getvalue()


def add_paragraph(content: WordText) -> Element:
    """At the end of a blank file, whose last element is the page's setup."""
    content.root[0][-1].addprevious(paragraph := etree.Element(f"{content.w}p"))
    return paragraph


def write_text(content: WordText, text: str) -> list[Piece]:
    """Hard-wrapped lines flow together again. The pieces have the offsets of `text`."""
    w, shown = content.w, printable(text)
    pieces: list[Piece] = []
    for start, end in paragraphs(text):
        for index, line in enumerate(_LINE.finditer(text, start, end)):
            # A full line that ends a sentence may well end the student's paragraph too.
            if index == 0 or pieces[-1].text.rstrip().endswith(tuple("。！？.!?…”」")):
                paragraph = add_paragraph(content)
            elif pieces[-1].text[-1].isascii() and line[0][0].isascii():
                add_run(paragraph, w, " ")
            node = add_run(paragraph, w, shown[line.start() : line.end()])
            pieces.append(Piece(line.start(), node.text, node, node))
    return pieces
