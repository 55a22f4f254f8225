"""What each kind of mistake is called, and a line that explains it, in English and Chinese."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cged.annotation import Label, Mistake, MistakeType

Lang = Literal["en", "zh"]
Kind = MistakeType | Label


class Wording(NamedTuple):
    name: str
    explanation: str


KINDS: dict[str, dict[Kind, Wording]] = {
    "en": {
        "R": Wording("Redundant word", "This is not needed here: take it out."),
        "M": Wording("Missing word", "Something is left out here: add it."),
        "S": Wording("Wrong word", "This word does not fit here: choose another."),
        "W": Wording("Word order", "These words are in the wrong order: rearrange them."),
        "E": Wording("Error", "Something is wrong with this word, or missing before it."),
        "wrong-character": Wording(
            "Wrong character (错别字)", "The right character sounds or looks like this one."
        ),
        "ascii-punctuation": Wording(
            "Half-width punctuation", "Chinese text takes full-width marks, such as ， and 。"
        ),
        "unpaired-punctuation": Wording(
            "Unpaired punctuation", "This quotation mark or bracket has no partner."
        ),
    },
    "zh": {
        "R": Wording("成分多余", "这里的字词是多余的，应当删去。"),
        "M": Wording("成分缺失", "这里少了字词，应当补上。"),
        "S": Wording("用词不当", "这个词用在这里不合适，应当换一个。"),
        "W": Wording("语序不当", "这些词语的顺序不对，应当调整。"),
        "E": Wording("错误", "这个词有误，或者它前面少了词。"),
        "wrong-character": Wording("错别字", "这个字和正确的字读音或字形相近，但不是同一个字。"),
        "ascii-punctuation": Wording("半角标点", "中文里应当用全角的逗号、句号等标点。"),
        "unpaired-punctuation": Wording("标点不成对", "这个引号或括号缺少另一半。"),
    },
}

_FIXES = {
    "en": {
        "delete": "delete {}",
        "insert": "insert {}",
        "replace": "change to {}",
        "quoted": "“{}”",
        "or": " or ",
    },
    "zh": {
        "delete": "删去{}",
        "insert": "补上{}",
        "replace": "改为{}",
        "quoted": "“{}”",
        "or": "或",
    },
}


def kind(mistake: Mistake) -> Kind:
    """Its label where it has one, since that says more than the type."""
    return mistake.label or mistake.type


def name(mistake: Mistake, lang: str = "en") -> str:
    return KINDS[lang][kind(mistake)].name


def explanation(mistake: Mistake, lang: str = "en") -> str:
    return KINDS[lang][kind(mistake)].explanation


def fix(mistake: Mistake, text: str, lang: str = "en", most: int | None = None) -> str:
    """Its suggestions as advice, such as `insert “的” or “地”`; empty where it has none."""
    words, suggestions = _FIXES[lang], mistake.suggestions[:most]
    offered = [words["quoted"].format(s) for s in suggestions if s]
    action = words["insert" if mistake.start == mistake.end else "replace"]
    advice = [action.format(words["or"].join(offered))] if offered else []
    if "" in suggestions and mistake.start < mistake.end:
        deletion = words["delete"].format(words["quoted"].format(text[mistake.start : mistake.end]))
        advice.insert(0 if suggestions[0] == "" else 1, deletion)
    return words["or"].join(advice)
