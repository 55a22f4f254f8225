"""The Word copy that goes back to a student, with the marks as comments or tracked changes."""

from __future__ import annotations

from contextlib import suppress

from lxml import etree

from cged.annotation import Document, Mistake, applied
from cged.errors import CgedError, InputError
from cged.intake.markup.office import Package
from cged.intake.markup.word_text import Piece, WordText
from cged.intake.own_output import stamp_copy
from cged.messages import Message
from cged.reports.audience import CopyKind, for_student
from cged.reports.quoting.printable import one_line
from cged.reports.word.blank import blank_package, write_text
from cged.reports.word.changes import track_changes
from cged.reports.word.comments import MOST_COMMENTS, Comment, add_comments, remove_own_comments
from cged.reports.word.runs import add_run, cut, free_ids
from cged.reports.wording import labels
from cged.reports.wording.causes import cause
from cged.reports.wording.reasons import reason

_WORDS = {
    "en": {
        "on": "{name}: “{text}”",
        "before": "{name} before “{text}”",
        "after": "{name} after “{text}”",
        "fix": "Suggestion: {}",
        "point": "Grammar point: {}",
        "note": "Teacher’s note: {}",
        "essay note": "Teacher’s note on the whole essay",
        "confidence": "This mark is doubtful. Confidence: {:.0%}",
        "aside": "The exact place: {}【{}】{}",
        "not checked": "Not checked: {}",
    },
    "zh": {
        "on": "{name}：“{text}”",
        "before": "{name}：在“{text}”之前",
        "after": "{name}：在“{text}”之后",
        "fix": "建议：{}",
        "point": "语法点：{}",
        "note": "老师的话：{}",
        "essay note": "老师对全文的评语",
        "confidence": "此标记存疑。置信度：{:.0%}",
        "aside": "具体位置：{}【{}】{}",
        "not checked": "未检查：{}",
    },
}


def marked_copy(
    document: Document, *, lang: str = "en", every_mark: bool = False, kind: CopyKind = "comments"
) -> bytes:
    """The student's own Word file where there is one, and otherwise a new one of the text.

    It carries only the sure marks, unless `every_mark`.
    """
    document = for_student(document, every_mark=every_mark, hints=kind == "hints")
    if len(document.mistakes) + bool(document.note) > MOST_COMMENTS:
        raise CgedError(Message("too-many-comments", limit=MOST_COMMENTS).at(document.id))
    if document.origin and document.origin.word_file:
        # The text may be sound in a file whose pictures or comments are damaged.
        with suppress(InputError):
            package = Package(document.origin.word_file, document.id)
            content = WordText(package)
            if document.text in (None, content.text):
                remove_own_comments(package, content)
                return _marked(package, content, content.pieces, document, lang, kind)
    package, content = blank_package(document.student.name, document.id)
    pieces = write_text(content, document.text or "")
    return _marked(package, content, pieces, document, lang, kind)


def _marked(
    package: Package,
    content: WordText,
    pieces: list[Piece],
    document: Document,
    lang: str,
    kind: CopyKind,
) -> bytes:
    heading = ""
    if not document.checked:
        lines = [_WORDS[lang]["not checked"].format(cause(document, lang))]
        heading = one_line(" ".join(lines + _note_lines(document.note, lang)))
        notice = etree.Element(f"{content.w}p")
        add_run(notice, content.w, heading, bold=True)
        body = content.root.find(f"{content.w}body")
        if body is None:
            raise package.damaged()
        body.insert(0, notice)
    reads = heading + "".join(piece.text for piece in pieces)
    note = document.note if document.checked else None
    if document.text and (document.mistakes or note) and pieces:
        comments = [_essay_comment(note, document.text, lang)] if note else []
        comments += [_comment(mistake, document.text, lang, kind) for mistake in document.mistakes]
        spans = [(c.start, c.end) for c in comments] + [(m.start, m.end) for m in document.mistakes]
        pieces = cut(pieces, sorted({edge for span in spans for edge in span}), content.w)
        ids = free_ids(package)
        add_comments(package, content, pieces, comments, ids)
        if kind == "changes":
            track_changes(document.text, pieces, applied(document.mistakes), content.w, ids)
            reads = WordText(package).text
    stamp_copy(package, reads)
    return package.saved()


def _note_lines(note: str | None, lang: str) -> list[str]:
    return _WORDS[lang]["note"].format(note).splitlines() if note else []


def _essay_comment(note: str, text: str, lang: str) -> Comment:
    """In the body, the note would be read as the student's once the copy came back revised."""
    start = len(text) - len(text.lstrip())
    lines = [_WORDS[lang]["essay note"], *map(one_line, note.splitlines())]
    return Comment(start, start + 1, lines, "")


def _comment(mistake: Mistake, text: str, lang: str, kind: CopyKind) -> Comment:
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
    lines += _note_lines(mistake.note, lang)
    why = reason(text, mistake, lang, hint=kind == "hints")
    if why:
        lines.append(words["point"].format(why.point))
    lines.append((why and why.why) or labels.explanation(mistake, lang))
    if mistake.confidence is not None and not mistake.sure:
        lines.append(words["confidence"].format(mistake.confidence))
    left = text[max(0, start - 8) : start].rpartition("\n")[2]
    right = text[end : end + 8].partition("\n")[0]
    whereabouts = words["aside"].format(left, text[start:end], right)
    return Comment(start, end, [one_line(line) for line in lines], one_line(whereabouts))
