"""Tokens: the forms that a network sees, each with its place in the text as given."""

from __future__ import annotations

import re
import sys
import unicodedata
from dataclasses import dataclass
from itertools import groupby

from cged.text import words
from cged.text.script import HAN, HAN_RANGES, HANGUL_RANGES, KANA_RANGES, simplify

NUMBER, LATIN, FOREIGN = "<number>", "<latin>", "<foreign>"
PLACEHOLDERS = frozenset({NUMBER, LATIN, FOREIGN})

_HIDDEN = "\0"
_ALPHABETIC = "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0370-\u052f\u1e00-\u1eff"
_TOKEN = re.compile(
    rf"(?P<word>[{_ALPHABETIC}]+(?:(?:[-.'’/@_:]+|(?<=\d),(?=\d))[{_ALPHABETIC}]+)*%?)"
    rf"|(?P<foreign>[{KANA_RANGES}{HANGUL_RANGES}]+)"
    r"|(?P<ellipsis>[.。]{3,}|…+)|(?P<dash>—+|--+)|.",
    re.DOTALL,
)
_TOKEN_OR_RUN = re.compile(f"(?P<run>[{HAN_RANGES}]+)|{_TOKEN.pattern}", re.DOTALL)
_LETTER = re.compile(r"[^\W\d_]")
_CHINESE_MARKS = dict(zip(",.!?:;()「」『』", "，。！？：；（）“”‘’", strict=True))
_SAME_MARK = {"⋯": "…", "…": "…", "―": "—", "─": "—", "•": "·", "・": "·", "‧": "·", "∶": ":"}
_EMOJI = re.compile("[\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff\ufffc\ufffd]")


@dataclass(frozen=True, slots=True)
class Tokens:
    forms: list[str]
    starts: list[int]
    ends: list[int]

    def __len__(self) -> int:
        return len(self.forms)

    def cut(self, start: int, end: int) -> Tokens:
        return Tokens(self.forms[start:end], self.starts[start:end], self.ends[start:end])


class _Folding(dict[int, str]):
    """A `str.translate` table that fills itself: one character to one, so that offsets hold."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        category = unicodedata.category(character)
        if character in _SAME_MARK:
            folded = _SAME_MARK[character]
        elif category[0] in "ZM" or category in ("Cc", "Cf", "Cs") or _EMOJI.match(character):
            folded = _HIDDEN
        else:
            folded = unicodedata.normalize("NFKC", character)
        self[code] = folded if len(folded) == 1 else character
        return self[code]


_FOLDING = _Folding()


def normalise(text: str) -> tuple[str, list[int]]:
    """The text as a network should see it, and the offset of each character that is left."""
    folded = text.translate(_FOLDING)
    offsets = [index for index, character in enumerate(folded) if character != _HIDDEN]
    return simplify(folded.replace(_HIDDEN, "")), offsets


def characters(text: str, offset: int = 0) -> Tokens:
    """A token for each Han character and mark. Numbers and foreign words stay whole."""
    normal, offsets = normalise(text)
    tokens = Tokens([], [], [])
    # Where nothing was hidden, a run of Han characters needs no look at each.
    for found in (_TOKEN_OR_RUN if len(normal) == len(text) else _TOKEN).finditer(normal):
        if found.lastgroup == "run":
            start, end = offset + found.start(), offset + found.end()
            tokens.forms.extend(map(sys.intern, found[0]))
            tokens.starts.extend(range(start, end))
            tokens.ends.extend(range(start + 1, end + 1))
            continue
        end = offsets[found.end() - 1] + 1
        while end < len(text) and text[end] >= "\u0300" and _is_combining(text[end]):
            end += 1
        tokens.forms.append(_form(found))
        tokens.starts.append(offset + offsets[found.start()])
        tokens.ends.append(offset + end)
    return tokens


def _is_combining(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _form(found: re.Match[str]) -> str:
    match found.lastgroup:
        case None:
            return _CHINESE_MARKS.get(found[0]) or sys.intern(found[0])
        case "word":
            return LATIN if _LETTER.search(found[0]) else NUMBER
        case "foreign":
            return FOREIGN
        case "ellipsis":
            return "…"
        case _:
            return "—"


def joined_into_words(tokens: Tokens) -> Tokens:
    joined = Tokens([], [], [])
    position = 0
    for is_han, group in groupby(tokens.forms, key=lambda form: bool(HAN.match(form))):
        for word in words.cut("".join(group)) if is_han else group:
            joined.forms.append(sys.intern(word))
            joined.starts.append(tokens.starts[position])
            position += len(word) if is_han else 1
            joined.ends.append(tokens.ends[position - 1])
    return joined
