"""Whether a text is in the language that a model reads."""

from __future__ import annotations

import re

from cged.messages import Message
from cged.text.script import HANGUL_RANGES, KANA_RANGES, han_as_written

_KANA = re.compile(f"[{KANA_RANGES}]")
_HIRAGANA_RUN = re.compile("[\u3041-\u3096]+")
_HANGUL = re.compile(f"[{HANGUL_RANGES}]")
_ENGLISH = re.compile("[A-Za-z]")
# Chinese that quotes Japanese or Korean still has its own pronouns and particles.
# Japanese has five of them too, in words such as 他の, 我々, 是非, 終了 and 叫ぶ.
_CHINESE_GRAMMAR = re.compile(
    "[你她们們这這很吗嗎呢吧说說]|(?<![終完修満魅怪の])[我他是了叫](?![々慢人非解\u3041-\u3096])"
)


def reason_not_checked(text: str, language: str) -> Message | None:
    if not text.strip():
        return Message("empty-text")
    if language == "en":
        return None if _ENGLISH.search(text) else Message("no-english")
    han = len(han_as_written(text))
    if not han:
        return Message("no-chinese")
    if len(_CHINESE_GRAMMAR.findall(text)) >= 0.06 * han:
        return None
    if _HIRAGANA_RUN.search(text) and len(_KANA.findall(text)) >= 0.2 * han:
        return Message("japanese")
    if len(_HANGUL.findall(text)) >= han:
        return Message("korean")
    return None
