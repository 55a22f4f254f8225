"""The punctuation mistakes that a rule can find exactly."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cged.annotation import Mistake
from cged.text.paragraphs import paragraphs
from cged.text.script import HAN_RANGES, fold_radicals

_CHINESE = dict(zip(",.;:?!", "，。；：？！", strict=True))
_PARTNERS = {"“": "”", "‘": "’", "「": "」", "『": "』", "《": "》", "（": "）", "【": "】"}
_OPENERS = {closer: opener for opener, closer in _PARTNERS.items()}
_SAME_BRACKET = {"(": "（", ")": "）"}
_GAP = r"[\s\u200b-\u200d\u2060\ufeff]*"

_ASCII_MARK = re.compile(
    rf"[{HAN_RANGES}][”’」』》）]?{_GAP}([,.;:?!])(?={_GAP}(?:[{HAN_RANGES}“”‘’「」『』《（]|\Z))"
)
_LIST_NUMBER = re.compile(r"\s*[一二三四五六七八九十]{1,3}\.")
_PAIRED_MARK = re.compile(
    # Not brackets: a list's 1) or a), a smiley, and the apostrophe of a Latin word.
    r"[:;]-?[()]|(?<=[A-Za-z])’(?=[A-Za-z])|"
    rf"(?P<item>(?<![0-9A-Za-z])(?:\d{{1,2}}|[A-Za-z]|[一二三四五六七八九十]))?"
    rf"(?P<mark>[{''.join([*_PARTNERS, *_OPENERS])}()\"])"
)


def punctuation_mistakes(text: str) -> Iterator[Mistake]:
    text = fold_radicals(text)
    places = list(paragraphs(text))
    for start, end in places:
        number = _LIST_NUMBER.match(text, start, end)
        for found in _ASCII_MARK.finditer(text, number.end() if number else start, end):
            yield Mistake(*found.span(1), "S", 1.0, (_CHINESE[found[1]],), "ascii-punctuation")
    for offset in _unpaired(text, {start for start, _ in places}):
        yield Mistake(offset, offset + 1, "S", 1.0, (), "unpaired-punctuation")


def _unpaired(text: str, paragraph_starts: set[int]) -> list[int]:
    first_marks = {start + _indent(text, start) for start in paragraph_starts}
    waiting: dict[str, list[int]] = {opener: [] for opener in _PARTNERS}
    unpaired = []
    for found in _PAIRED_MARK.finditer(text):
        if not found["mark"]:
            continue
        mark, offset = _SAME_BRACKET.get(found["mark"], found["mark"]), found.start("mark")
        if mark == '"':
            # After a digit it means inches or seconds, unless it closes a quotation.
            if not waiting["“"] and text[offset - 1 : offset].isdigit():
                continue
            mark = "”" if waiting["“"] else "“"
        if mark in _PARTNERS:
            # A quotation of several paragraphs opens each of them, and closes only the last.
            if not (mark in "“「" and waiting[mark] and offset in first_marks):
                waiting[mark].append(offset)
        elif waiting[_OPENERS[mark]]:
            waiting[_OPENERS[mark]].pop()
        elif not (mark == "）" and found["item"]):
            unpaired.append(offset)
    return [*unpaired, *(offset for offsets in waiting.values() for offset in offsets)]


def _indent(text: str, start: int) -> int:
    gap = re.compile(_GAP).match(text, start)
    return len(gap[0]) if gap else 0
