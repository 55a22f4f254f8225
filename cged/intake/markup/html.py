"""HTML as a browser shows it."""

from __future__ import annotations

import re

from lxml import etree

from cged.errors import InputError
from cged.intake import limits
from cged.intake.markup.grid import PICTURE, Grid, span
from cged.intake.markup.office import Element
from cged.messages import Message

_UNREAD = {"head", "title", "script", "style", "template", "noscript", "svg", "rt", "rp", "del"}
_BLOCKS = set(
    "address article aside blockquote caption center dd details div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section "
    "summary table td textarea th tr ul".split()
)
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*pre", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_WRAP_IN_CHINESE = re.compile(r"(?<=[^\x00-\u2000])[ \t]*[\r\n][ \t\r\n]*(?=[^\x00-\u2000])")
# A student who types <script> means the word; as a tag it would hide the rest of the essay.
_UNKNOWN_TAG = re.compile(
    r"<(?=/?[a-z?]|!\[)(?!https?:|/?(a|b|br|center|del|div|em|font|h\d|i|img|li|mark|ol|p|r[pt]|ruby"
    r"|span|strong|su[bp]|table|t[dhr]|tbody|thead|u|ul)[\s/>])",
    re.IGNORECASE,
)


def typed_tags_kept(text: str) -> str:
    """Text with a little markup in it, where any other `<` is the writer's own."""
    closed, end, rest = _UNKNOWN_TAG.sub("&lt;", text).rpartition("-->")
    return closed + end + rest.replace("<!--", "&lt;!--")


def parse(markup: str, source: str) -> Element:
    # The text is already decoded: whatever encoding the page declares no longer applies.
    parser = etree.HTMLParser(
        encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True
    )
    # libxml2 drops whatever follows these tags, which browsers show.
    markup = re.sub(r"(?i)</(body|html)\s*>|\0", "", markup)
    root = etree.fromstring(limits.check_tags(markup.encode(), source) or b" ", parser)
    if any("depth" in error.message for error in parser.error_log):
        raise InputError(source, Message("tags-too-deep"))
    return etree.Element("html") if root is None else root


def has_pictures(root: Element) -> bool:
    return root.find(".//img") is not None


def cell_text(cell: Element) -> str:
    return text_of(cell) + PICTURE * has_pictures(cell)


def tables(root: Element) -> list[Element]:
    return list(root.xpath("//table[not(ancestor::table)]"))


def grids(root: Element) -> list[Grid]:
    return [_grid(table) for table in tables(root)]


def _grid(table: Element) -> Grid:
    grid = Grid()
    covered_until: dict[int, int] = {}
    for number, row in enumerate(table.xpath("./tr | ./*/tr"), 1):
        cells: list[str] = []
        for cell in row.iterchildren("td", "th"):
            while covered_until.get(len(cells), 0) >= number:
                cells.append("")
            columns = range(len(cells), len(cells) + span(cell.get("colspan"), len(cells)))
            if (last := number + span(cell.get("rowspan"), len(cells)) - 1) > number:
                grid.merged[number, len(cells)] = last
                covered_until |= dict.fromkeys(columns, last)
            cells += [cell_text(cell), *[""] * (len(columns) - 1)]
        grid.rows.append(cells)
    return grid


def text_of(root: Element) -> str:
    """What a browser shows, with a blank line between blocks and no pinyin guides."""
    blocks: list[list[str]] = [[]]
    keeps_lines = [False]

    def add(text: str | None) -> None:
        if text and not keeps_lines[-1]:
            text = _SPACES.sub(" ", _WRAP_IN_CHINESE.sub("", text))
            if not blocks[-1] or blocks[-1][-1].endswith((" ", "\n")):
                text = text.lstrip(" ")
        if text:
            blocks[-1].append(text)

    walk = etree.iterwalk(root, events=("start", "end"))
    for event, node in walk:
        if node.tag in _BLOCKS and blocks[-1]:
            blocks.append([])
        if event == "end":
            keeps_lines.pop()
            add(None if node is root else node.tail)
            continue
        style = node.get("style", "")
        preformatted = node.tag in ("pre", "textarea") or bool(_KEEPS_LINES.search(style))
        keeps_lines.append(keeps_lines[-1] or preformatted)
        if node.tag in _UNREAD or node.get("hidden") is not None or _HIDDEN.search(style):
            walk.skip_subtree()
        elif node.tag == "br":
            blocks[-1].append("\n")
        else:
            add(node.text)
    texts = ("".join(block).rstrip().lstrip("\r\n") for block in blocks)
    return "\n\n".join(filter(None, texts))
