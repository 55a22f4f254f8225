"""How much of a line is not what the page shows, because its font was decoded wrongly."""

from __future__ import annotations

import re
import string
import unicodedata

from cged.text.script import HAN

# What GBK, Big5 or UTF-8 looks like when it is taken for a Western encoding.
_WESTERN = re.compile("[\x80-\x9f\xa1-\xb6\xb8-\xff]")
_USUAL_SCRIPTS = {"CJK", "LATIN", "FULLWIDTH", "HIRAGANA", "KATAKANA", "HANGUL", "MATHEMATICAL"}
_FEWEST_TO_TELL = 8


def garbled_characters(line: str) -> int:
    """A symbol font's bullet, at the start, is no loss."""
    characters = "".join(line.split())
    if len(characters) >= _FEWEST_TO_TELL and _is_nonsense(characters):
        return len(characters)
    return sum(map(_is_no_character, characters[1:]))


def _is_no_character(character: str) -> bool:
    if "\U0001f000" <= character < "\U00040000":
        return False  # Emoji and Han characters newer than Python's tables.
    return character == "\ufffd" or unicodedata.category(character) in ("Cc", "Co", "Cn")


def _is_nonsense(characters: str) -> bool:
    if 2 * len(_WESTERN.findall(characters)) > len(characters):
        return True
    # Glyph numbers that are taken for characters start at the ASCII symbols, or fall anywhere.
    symbols = [character for character in characters if character in string.punctuation]
    if len(set(symbols)) >= _FEWEST_TO_TELL and 2 * len(symbols) > len(characters):
        return True
    letters = (c for c in characters if unicodedata.category(c)[0] in "LM")
    scripts = [unicodedata.name(letter, "").partition(" ")[0] for letter in letters]
    unusual = [script for script in scripts if script not in _USUAL_SCRIPTS]
    if len(set(unusual)) > 3 and 2 * len(unusual) > len(scripts):
        return True
    han, hangul = HAN.findall(characters), re.findall("[가-힣]", characters)
    rare = sum(not _is_common(character) for character in han + hangul)
    return len(han + hangul) >= _FEWEST_TO_TELL and 5 * rare > 2 * len(han + hangul)


def _is_common(character: str) -> bool:
    """Whether it is in a national standard's list of characters for everyday use."""
    if not HAN.match(character):
        return len(character.encode("euc_kr", "ignore")) == 2
    big5 = character.encode("big5", "ignore")
    return bool(character.encode("gb2312", "ignore")) or b"\xa4\x40" <= big5 <= b"\xc6\x7e"
