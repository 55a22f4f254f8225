"""Adding comments to a Word file, on exact characters, and changing nothing else."""

from __future__ import annotations

import posixpath
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from copy import deepcopy
from itertools import count, pairwise
from typing import NamedTuple

from lxml import etree

from cged.intake.markup.office import Element, Package
from cged.intake.markup.word_text import Piece, WordText

AUTHOR = "cged"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.comments+xml"
_LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STRICT_LINKS = "http://purl.oclc.org/ooxml/officeDocument/relationships"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


class Comment(NamedTuple):
    start: int
    end: int
    lines: Sequence[str]
    """The first is set in bold."""
    whereabouts: str
    """A further line, for characters that cannot be highlighted."""


def add_run(parent: Element, w: str, text: str, *, bold: bool = False) -> Element:
    """Returns the run's `w:t`."""
    run = etree.SubElement(parent, f"{w}r")
    if bold:
        etree.SubElement(etree.SubElement(run, f"{w}rPr"), f"{w}b")
    node = etree.SubElement(run, f"{w}t", {_SPACE: "preserve"})
    node.text = text
    return node


def add_comments(
    package: Package, content: WordText, pieces: Sequence[Piece], comments: Sequence[Comment]
) -> None:
    """The comments' offsets are those of `pieces`, of which there must be at least one."""
    w = content.w
    pieces = _cut(pieces, sorted({edge for c in comments for edge in (c.start, c.end)}), w)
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
    _isolate([node for span in spans for node in span[:2]], w)

    listing = _comments_part(package, content)
    taken = {comment.get(f"{w}id") for comment in listing}
    free = (number for number in map(str, count()) if number not in taken)
    for (opening, closing, lines), number in zip(spans, free, strict=False):
        identity = {f"{w}id": number}
        _run_of(opening, w).addprevious(etree.Element(f"{w}commentRangeStart", identity))
        reference = etree.Element(f"{w}r")
        etree.SubElement(reference, f"{w}commentReference", identity)
        _run_of(closing, w).addnext(reference)
        reference.addprevious(etree.Element(f"{w}commentRangeEnd", identity))

        entry = etree.SubElement(listing, f"{w}comment", {**identity, f"{w}author": AUTHOR})
        entry.set(f"{w}initials", AUTHOR)
        for index, line in enumerate(lines):
            paragraph = etree.SubElement(entry, f"{w}p")
            if index == 0:
                etree.SubElement(etree.SubElement(paragraph, f"{w}r"), f"{w}annotationRef")
            add_run(paragraph, w, line, bold=index == 0)


def _cut(pieces: Sequence[Piece], edges: list[int], w: str) -> list[Piece]:
    """Split each `w:t` that has an edge inside it into several, within its run."""
    result = []
    for piece in pieces:
        end = piece.start + len(piece.text)
        inside = edges[bisect_right(edges, piece.start) : bisect_left(edges, end)]
        if not inside or piece.host is not None or piece.first.tag != f"{w}t":
            result.append(piece)
            continue
        for start, stop in pairwise([piece.start, *inside, end]):
            node = etree.Element(f"{w}t", {_SPACE: "preserve"})
            node.text = piece.text[start - piece.start : stop - piece.start]
            piece.first.addprevious(node)
            result.append(Piece(start, node.text, node, node))
        piece.first.getparent().remove(piece.first)
    return result


def _isolate(nodes: list[Element], w: str) -> None:
    """Give each node a run of its own, with the same formatting: comments hold whole runs."""
    by_run: defaultdict[Element, set[Element]] = defaultdict(set)
    for node in nodes:
        if (run := _run_of(node, w)) is not node:
            by_run[run].add(next(n for n in (node, *node.iterancestors()) if n.getparent() is run))
    for run, chosen in by_run.items():
        formatting = run.find(f"{w}rPr")
        current = run
        for previous, child in pairwise([child for child in run if child is not formatting]):
            if previous in chosen or child in chosen:
                following = etree.Element(run.tag, run.attrib)
                following.extend([] if formatting is None else [deepcopy(formatting)])
                current.addnext(following)
                current = following
            if current is not run:
                current.append(child)


def _run_of(node: Element, w: str) -> Element:
    return node if node.tag == f"{w}fldSimple" else next(node.iterancestors(f"{w}r"), node)


def _comments_part(package: Package, content: WordText) -> Element:
    if part := package.related(content.main_part, "comments"):
        return package.xml(part)
    root = etree.Element(f"{content.w}comments", nsmap={"w": content.w.strip("{}")})
    name = posixpath.join(posixpath.dirname(content.main_part), "comments.xml")
    links = _STRICT_LINKS if "purl.oclc.org" in content.w else _LINKS
    package.add(name, root, _CONTENT_TYPE, content.main_part, f"{links}/comments")
    return root
