"""HTML as a browser shows it."""

from __future__ import annotations

import re

from lxml import etree

from cged.errors import InputError
from cged.intake import limits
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
