"""English sentences and words, cut as the FCE and CoNLL corpora cut them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cged.text.tokens import Tokens

ABBREVIATION = r"(?i:(?:[a-z]\.){2,}|(?:mrs?|ms|dr|prof|etc|st|vs)\.)"
_CLITIC = r"(?:n't|'(?:s|m|d|re|ve|ll))\b"
_TOKEN = re.compile(
    rf"{_CLITIC}|{ABBREVIATION}"
    rf"|\w+?(?={_CLITIC})|\w+(?:(?:[-/.@]|(?<=\d)[:,](?=\d)|(?!{_CLITIC})')\w+?(?={_CLITIC}|\b))*"
    r"|\.{2,}|[^\s\u200b-\u200d\ufeff]",
    re.IGNORECASE,
)
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")
_STOPS = frozenset(".!?")


def english_sentences(text: str, offset: int) -> Iterator[Tokens]:
    tokens = Tokens([], [], [])
    for found in _TOKEN.finditer(text.translate(_STRAIGHT)):
        if found[0][0].isupper() and _has_stopped(tokens.forms):
            yield tokens
            tokens = Tokens([], [], [])
        tokens.forms.append(found[0])
        tokens.starts.append(offset + found.start())
        tokens.ends.append(offset + found.end())
    if tokens.forms:
        yield tokens


def splits_a_word(text: str, offset: int) -> bool:
    around = text[offset - 1 : offset + 1] if offset else ""
    return len(around) == 2 and around.isascii() and around.isalpha()


def _has_stopped(forms: list[str]) -> bool:
    closed = len(forms) > 1 and forms[-1] in "\"')"
    return bool(forms) and forms[-2 if closed else -1] in _STOPS
