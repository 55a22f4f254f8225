"""Han characters: recognising them, and moving between the two scripts."""

from __future__ import annotations

import re
import unicodedata
from functools import cache

import opencc

HAN_RANGES = "〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA_RANGES = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f"
HANGUL_RANGES = "\u1100-\u11ff\u3130-\u318f\uac00-\ud7af"

HAN = re.compile(f"[{HAN_RANGES}]")
_HAN_RUN = re.compile(f"[{HAN_RANGES}]+")
_NOT_HAN = re.compile(f"[^{HAN_RANGES}]+")
_LOOK_ALIKE = re.compile("[\u2e80-\u2fdf\uf900-\ufaff\U0002f800-\U0002fa1f]")

# PDFs give radicals for these characters, and NFKC has no mapping for them.
_RADICALS = dict(
    zip(
        "⺁⺇⺊⺌⺍⺎⺏⺐⺒⺓⺛⺜⺝⺞⺠⺧⺩⺫⺬⺮⺶⺼⺽⻁⻃⻄⻅⻆⻉⻊"
        "⻋⻑⻒⻓⻔⻗⻘⻙⻚⻛⻜⻝⻡⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⼾",
        "厂几卜小小兀尣尢巳幺旡日月歺民牛王目示竹羊月臼虎西西见角贝足"
        "车長長长门雨青韦页风飞食首马骨鬼鱼鸟卤麦黄黾齐齐齿齿龙龙龟龟户",
        strict=True,
    )
)
# Traditional script writes the particle 着 as 著, and OpenCC's t2s leaves it.
_PARTICLE_ZHE = re.compile("著(?<![显卓名原巨专论土编译撰昭遗拙所合]著)(?![名作称述者])")


@cache
def _converter(name: str) -> opencc.OpenCC:
    return opencc.OpenCC(name)


def _convert(text: str, name: str) -> str:
    """Convert only the runs of Han: OpenCC stops at a NUL, and offsets must not move."""
    converter = _converter(name)

    def same_length(run: re.Match[str]) -> str:
        converted: str = converter.convert(run[0])
        return converted if len(converted) == len(run[0]) else run[0]

    # Most texts need no change, which one call can tell.
    if text.isprintable() and converter.convert(text) == text:
        return text
    return _HAN_RUN.sub(same_length, text)


def fold_radicals(text: str) -> str:
    return _LOOK_ALIKE.sub(
        lambda found: _RADICALS.get(found[0]) or unicodedata.normalize("NFKC", found[0]), text
    )


def simplify(text: str) -> str:
    """The text in simplified script, with every character in its place. Not for showing."""
    converted = _convert(fold_radicals(text), "t2s")
    return _PARTICLE_ZHE.sub(
        "着", converted.replace("妳", "你").replace("牠", "它").replace("祂", "他")
    )


def han_as_written(text: str) -> str:
    return _NOT_HAN.sub("", fold_radicals(text))


def han_only(text: str) -> str:
    return _NOT_HAN.sub("", simplify(text))


def to_simplified(text: str) -> str:
    """OpenCC's conversion alone, as other tools apply it."""
    return _convert(text, "t2s")


def to_traditional(text: str) -> str:
    return _convert(text, "s2tw")


@cache
def script_of(character: str) -> int:
    """1 for a Han character that is only traditional, -1 if only simplified, and 0 if both."""
    if _converter("t2s").convert(character) != character:
        return 1
    # Characters such as 后 and 台 change on conversion, yet belong to both scripts, and so to Big5.
    changes = _converter("s2tw").convert(character) != character
    return -1 if changes and not character.encode("big5", errors="ignore") else 0


def is_traditional(text: str) -> bool:
    return sum(map(script_of, han_as_written(text))) > 0
