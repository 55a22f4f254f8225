"""The Word copy that goes back to a student, with the marks as comments."""

from __future__ import annotations

import io
import re
from contextlib import suppress

from lxml import etree

from cged.annotation import Document, Mistake
from cged.errors import InputError
from cged.intake.markup.office import Package
from cged.intake.markup.word_text import Piece, WordText
from cged.intake.own_output import stamp_copy
from cged.reports.audience import for_student
from cged.reports.quoting.printable import one_line, printable
from cged.reports.word.comments import Comment, add_comments, add_run
from cged.reports.wording import labels
from cged.reports.wording.causes import cause
from cged.text.paragraphs import paragraphs

_WORDS = {
    "en": {
        "on": "{name}: “{text}”",
        "before": "{name} before “{text}”",
        "after": "{name} after “{text}”",
        "fix": "Suggestion: {}",
        "confidence": "This mark is doubtful. Confidence: {:.0%}",
        "aside": "In the text box or note: {}【{}】{}",
        "not checked": "Not checked: {}",
    },
    "zh": {
        "on": "{name}：“{text}”",
        "before": "{name}：在“{text}”之前",
        "after": "{name}：在“{text}”之后",
        "fix": "建议：{}",
        "confidence": "此标记存疑。置信度：{:.0%}",
        "aside": "位于文本框或注释中：{}【{}】{}",
        "not checked": "未检查：{}",
    },
}
_LINE = re.compile("[^\r\n\v\f\x85\u2028\u2029]+")


def marked_copy(document: Document, *, lang: str = "en", every_mark: bool = False) -> bytes:
    """The student's own Word file where there is one, and otherwise a new one of the text.

    It carries only the sure marks, unless `every_mark`.
    """
    document = for_student(document, every_mark=every_mark)
    if document.origin and document.origin.word_file:
        # The text may be sound in a file whose pictures or comments are damaged.
        with suppress(InputError):
            package = Package(document.origin.word_file, document.id)
            content = WordText(package)
            if document.text in (None, content.text):
                return _marked(package, content, content.pieces, document, lang)
    package = _blank_file(document)
    content = WordText(package)
    return _marked(package, content, _write_text(content, document.text or ""), document, lang)


def _marked(
    package: Package, content: WordText, pieces: list[Piece], document: Document, lang: str
) -> bytes:
    words = _WORDS[lang]
    heading = ""
    if not document.checked:
        heading = one_line(words["not checked"].format(cause(document, lang)))
        notice = etree.Element(f"{content.w}p")
        add_run(notice, content.w, heading, bold=True)
        body = content.root.find(f"{content.w}body")
        if body is None:
            raise package.damaged()
        body.insert(0, notice)
    if document.text and document.mistakes and pieces:
        comments = [_comment(mistake, document.text, lang) for mistake in document.mistakes]
        add_comments(package, content, pieces, comments)
    stamp_copy(package, heading + "".join(piece.text for piece in pieces))
    return package.saved()


def _comment(mistake: Mistake, text: str, lang: str) -> Comment:
    """A gap has no characters to highlight, so its comment takes the nearest one."""
    words = _WORDS[lang]
    start, end, place = mistake.start, mistake.end, "on"
    if start == end:
        before = text[max(0, start - 100) : start].rstrip()
        if text[start : start + 1].strip() or not before:
            place = "before"
            start = next((i for i in range(start, len(text)) if text[i].strip()), start)
        else:
            place, start = "after", max(0, start - 100) + len(before) - 1
        end = start + 1
    lines = [words[place].format(name=labels.name(mistake, lang), text=text[start:end])]
    if fix := labels.fix(mistake, text, lang):
        lines.append(words["fix"].format(fix))
    lines.append(labels.explanation(mistake, lang))
    if mistake.confidence is not None and not mistake.sure:
        lines.append(words["confidence"].format(mistake.confidence))
    left = text[max(0, start - 8) : start].rpartition("\n")[2]
    right = text[end : end + 8].partition("\n")[0]
    whereabouts = words["aside"].format(left, text[start:end], right)
    return Comment(start, end, [one_line(line) for line in lines], one_line(whereabouts))


def _blank_file(document: Document) -> Package:
    import docx
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt

    student = one_line(document.student.name)
    blank = docx.Document()
    blank.core_properties.author = ""
    section = blank.sections[0]
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.header.paragraphs[0].text = student
    style = blank.styles["Normal"]
    style.font.size, style.paragraph_format.line_spacing = Pt(12), 1.5
    # Without these, Word sets Han characters in a Japanese font.
    formatting = style.element.get_or_add_rPr()
    formatting.get_or_add_rFonts().set(qn("w:eastAsia"), "SimSun")
    etree.SubElement(formatting, qn("w:lang"), {qn("w:eastAsia"): "zh-CN"})
    output = io.BytesIO()
    blank.save(output)
    return Package(output.getvalue(), document.id)


def _write_text(content: WordText, text: str) -> list[Piece]:
    """Hard-wrapped lines flow together again. The pieces have the offsets of `text`."""
    w, shown = content.w, printable(text)
    page_setup = content.root.find(f"{w}body/{w}sectPr")
    pieces: list[Piece] = []
    for start, end in paragraphs(text):
        for index, line in enumerate(_LINE.finditer(text, start, end)):
            # A full line that ends a sentence may well end the student's paragraph too.
            if index == 0 or pieces[-1].text.rstrip().endswith(tuple("。！？.!?…”」")):
                paragraph = etree.Element(f"{w}p")
                page_setup.addprevious(paragraph)
            elif pieces[-1].text[-1].isascii() and line[0][0].isascii():
                add_run(paragraph, w, " ")
            node = add_run(paragraph, w, shown[line.start() : line.end()])
            pieces.append(Piece(line.start(), node.text, node, node))
    return pieces
