"""Tokens: the forms that a network sees, each with its place in the text as given."""

from __future__ import annotations

import re
import sys
import unicodedata
from dataclasses import dataclass
from itertools import groupby

from cged.text import words
from cged.text.script import HAN, HANGUL_RANGES, KANA_RANGES, simplify

NUMBER, LATIN, FOREIGN = "<number>", "<latin>", "<foreign>"
PLACEHOLDERS = frozenset({NUMBER, LATIN, FOREIGN})

_HIDDEN = "\0"
_ALPHABETIC = "0-9A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02af\u0370-\u052f\u1e00-\u1eff"
_WHOLE = re.compile(
    # Looking ahead passes over a Han character in one step.
    rf"(?=[-.。…—{_ALPHABETIC}{KANA_RANGES}{HANGUL_RANGES}])(?:"
    rf"(?P<word>[{_ALPHABETIC}]+(?:(?:[-.'’/@_:]+|(?<=\d),(?=\d))[{_ALPHABETIC}]+)*%?)"
    rf"|(?P<foreign>[{KANA_RANGES}{HANGUL_RANGES}]+)"
    r"|(?P<ellipsis>[.。]{3,}|…+)|(?P<dash>—+|--+))"
)
"""What is one token, however long. Any other character is a token by itself."""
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


class _Forms(dict[str, str]):
    """From a character to its form, which all its tokens share."""

    def __missing__(self, character: str) -> str:
        self[character] = sys.intern(character)
        return self[character]


_FORMS = _Forms(_CHINESE_MARKS)


def _seen(folded: str, offset: int = 0) -> list[int]:
    if _HIDDEN not in folded:
        return list(range(offset, offset + len(folded)))
    return [index for index, character in enumerate(folded, offset) if character != _HIDDEN]


def visible(text: str, offset: int = 0) -> tuple[str, list[int]]:
    """The characters that `normalise` leaves, as they are written, and their offsets."""
    offsets = _seen(text.translate(_FOLDING), offset)
    whole = len(offsets) == len(text)
    return text if whole else "".join([text[at - offset] for at in offsets]), offsets


def normalise(text: str, offset: int = 0) -> tuple[str, list[int]]:
    """The text as a network should see it, and the offset of each character that is left."""
    folded = text.translate(_FOLDING)
    return simplify(folded.replace(_HIDDEN, "")), _seen(folded, offset)


def characters(text: str, offset: int = 0) -> Tokens:
    """A token for each Han character and mark. Numbers and foreign words stay whole."""
    normal, starts = normalise(text, offset)
    if len(normal) == len(text):
        # Sharing the numbers saves memory on a long line.
        ends = [*starts[1:], offset + len(text)]
    else:
        ends = [start + 1 for start in starts]
        for at, following in enumerate([*starts, offset + len(text)][1:]):
            while ends[at] < following and _is_combining(text[ends[at] - offset]):
                ends[at] += 1
    tokens, done = Tokens([], [], []), 0
    for found in (*_WHOLE.finditer(normal), None):
        first, end = found.span() if found else (len(normal), len(normal))
        tokens.forms.extend(map(_FORMS.__getitem__, normal[done:first]))
        tokens.starts.extend(starts[done : first + 1])
        tokens.ends.extend(ends[done:first])
        if found:
            tokens.forms.append(_form(found))
            tokens.ends.append(ends[end - 1])
        done = end
    return tokens


def _is_combining(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _form(found: re.Match[str]) -> str:
    match found.lastgroup:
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
