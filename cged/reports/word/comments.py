"""Putting comments on exact characters of a Word file, and taking an earlier run's out."""

from __future__ import annotations

import posixpath
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lxml import etree

from cged.intake.markup.office import Element, Package
from cged.intake.markup.word_text import Piece, WordText
from cged.reports.word.runs import AUTHOR, add_run, isolate, run_of

MOST_COMMENTS = 32_767
"""Word will not open a file with more."""

_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_LINKS = "http://purl.oclc.org/ooxml/officeDocument/relationships"


class Comment(NamedTuple):
    start: int
    end: int
    lines: Sequence[str]
    """The first is set in bold."""
    whereabouts: str
    """A further line, for characters that cannot be highlighted."""


def add_comments(
    package: Package,
    content: WordText,
    pieces: Sequence[Piece],
    comments: Sequence[Comment],
    ids: Iterator[str],
) -> None:
    """The comments' offsets are those of `pieces`, which are cut at them and are not empty."""
    w = content.w
    starts = [piece.start for piece in pieces]
    ends = [piece.start + len(piece.text) for piece in pieces]
    spans = []
    for comment in comments:
        first = min(bisect_right(ends, comment.start), len(pieces) - 1)
        last = max(bisect_left(starts, comment.end) - 1, first)
        if (host := pieces[first].host) is not None:
            # LibreOffice drops a comment in a text box, and cannot open a file with one in a note.
            spans.append((host, host, [*comment.lines, comment.whereabouts]))
            continue
        while pieces[last].host is not None:
            last -= 1
        spans.append((pieces[first].first, pieces[last].last, list(comment.lines)))
    isolate([node for span in spans for node in span[:2]], w)

    listing = _comments_part(package, content)
    for (opening, closing, lines), number in zip(spans, ids, strict=False):
        identity = {f"{w}id": number}
        run_of(opening, w).addprevious(etree.Element(f"{w}commentRangeStart", identity))
        reference = etree.Element(f"{w}r")
        etree.SubElement(reference, f"{w}commentReference", identity)
        run_of(closing, w).addnext(reference)
        reference.addprevious(etree.Element(f"{w}commentRangeEnd", identity))

        entry = etree.SubElement(listing, f"{w}comment", {**identity, f"{w}author": AUTHOR})
        entry.set(f"{w}initials", AUTHOR)
        for index, line in enumerate(lines):
            paragraph = etree.SubElement(entry, f"{w}p")
            if index == 0:
                etree.SubElement(etree.SubElement(paragraph, f"{w}r"), f"{w}annotationRef")
            add_run(paragraph, w, line, bold=index == 0)


def remove_own_comments(package: Package, content: WordText) -> None:
    """A revised copy still has them. A reply to one stays, as a comment of its own."""
    if not (part := package.related(content.main_part, "comments")):
        return
    w, listing = content.w, package.xml(part)
    own = [comment for comment in listing if comment.get(f"{w}author") == AUTHOR]
    ids = {comment.get(f"{w}id") for comment in own}
    anchors = (f"{w}commentRangeStart", f"{w}commentRangeEnd", f"{w}commentReference")
    for node in (*own, *(a for a in content.root.iter(*anchors) if a.get(f"{w}id") in ids)):
        node.getparent().remove(node)

    # Word keeps threads and dates in further parts, each keyed by an id from the one before.
    gone = {_attribute(p, "paraId") for comment in own for p in comment.iter(f"{w}p")} - {None}
    for kind in ("commentsExtended", "commentsIds", "commentsExtensible"):
        details = package.related(content.main_part, kind)
        for entry in list(package.xml(details)) if details else ():
            keys = {_attribute(entry, "paraId"), _attribute(entry, "durableId")} - {None}
            if keys & gone:
                gone |= keys
                entry.getparent().remove(entry)
            elif _attribute(entry, "paraIdParent") in gone:
                del entry.attrib[f"{{{etree.QName(entry).namespace}}}paraIdParent"]


def _attribute(node: Element, name: str) -> str | None:
    return next((value for key, value in node.items() if key.endswith(f"}}{name}")), None)


def _comments_part(package: Package, content: WordText) -> Element:
    if part := package.related(content.main_part, "comments"):
        return package.xml(part)
    root = etree.Element(f"{content.w}comments", nsmap={"w": content.w.strip("{}")})
    name = posixpath.join(posixpath.dirname(content.main_part), "comments.xml")
    links = _STRICT_LINKS if "purl.oclc.org" in content.w else _LINKS
    package.add(name, root, _CONTENT_TYPE, content.main_part, f"{links}/comments")
    return root
