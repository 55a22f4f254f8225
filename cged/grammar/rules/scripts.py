"""The wrong form of a character: from the other script, or one of those that were merged."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate

from cged.grammar.rules.everyday import Word, segment
from cged.grammar.rules.finding import Finding
from cged.grammar.rules.words import regex, words
from cged.text.script import HAN, KANA_RANGES, script_of, simplify, to_traditional

# Each form, and those that it may be written for. Mere variants, such as 台 and 臺, are not here.
_MERGED = """
里裡 后後 面麵 發髮 干幹乾 制製 復複 系係繫 只隻 松鬆 表錶 歷曆 鐘鍾 准準 游遊 几幾
于於 范範 征徵 沖衝 匯彙 盡儘 丑醜 斗鬥 谷穀 云雲 余餘 髒臟 獲穫 須鬚 胡鬍 卷捲
簽籤 划劃 郁鬱 舍捨 志誌 致緻 采採 咸鹹 姜薑 團糰 朴樸 仆僕 辟闢 并並 台颱 吁籲
御禦 伙夥
"""
# Simplified forms that are also rare traditional characters, so that they pass for either script.
_SHARED = """
么麼 丰豐 叶葉 尸屍 愿願 适適 价價 党黨 机機 极極 虫蟲 胜勝 确確 种種 筑築 听聽
怀懷 坏壞 万萬 与與 庄莊 网網 厂廠 广廣 儿兒 惊驚 据據 优優 体體 扰擾 夸誇 杰傑
洁潔 挂掛 帘簾 腊臘 蜡蠟 触觸 荐薦 涂塗 苹蘋 宁寧 赶趕 柜櫃 异異 离離 扑撲 圣聖
岭嶺 痒癢 怜憐
"""
_GROUP = {form: group for group in f"{_MERGED} {_SHARED}".split() for form in group}
_DOUBTED = re.compile(f"[{''.join(_GROUP)}]")
_REACH, _RARE_NAME = 8, 30
# Where a character that is a word by itself surely takes the form that conversion gives it.
_ALONE = {
    "裡": (
        r"(?:{noun}|{place}|[家心手嘴眼水店屋城村山河湖锅碗杯瓶车梦夜班队包袋箱室馆厅院园场间子群戏信田])@"
        r""
    ),
    "後": r"\w@(?!\w{0,2}[娘妃])|@(?:我|你|他|她)",
    "麵": r"(?:[吃煮碗肉拉炒凉汤泡]|意大利)了?@",
    "隻": r"[一两三四五六七八九十几每这那哪]@\w{0,4}(?:{animal}|手|脚|眼睛|鞋|耳朵|船|袜子)",
    "只": r"(?:{pronoun}|(?<!\w)|[就也不])@(?:{verb}|{modal}|{state})",
    "髮": r"[长短黑白金卷染假]@",
    "幾": r"[好十这那了有前第期]@|@[个天年次点岁本位]",
    "乾": r"(?:[很太晒擦吹烤烘]|还没|不)@(?:了|(?!\w))",
    "幹": r"@(?:什么|吗|嘛|活)",
    "髒": "[很太不又弄]@|@(?:了|衣服)",
    "雲": "[白乌朵多有的]@",
    "鬆": r"[很太]@|@了",
    "繫": r"@[好上着]?(?:安全带|鞋带|领带)",
}
_ABOUT_SCRIPTS = re.compile(f"[繁简正]体|汉字的写法|写成|写作|[{KANA_RANGES}]")
_HONG_KONG_FORMS = frozenset("着卧户温悦税脱兑葱蜕愠氲")
# A text has a script when it has this many characters of it for each stray one, less one.
_FEWEST_OF_A_SCRIPT = 3


def traditional_findings(written: str, plain: str) -> Iterator[Finding]:
    """A text as it is written, and in simplified script."""
    places = [found.start() for found in _DOUBTED.finditer(written)]
    expected = to_traditional(plain) if places else written
    for at in places:
        form = expected[at]
        if form == written[at] or form not in _GROUP[written[at]]:
            continue
        word, offset = _word_at(plain, at)
        if len(word.text) > 1:
            as_written = written[at - offset : at - offset + len(word.text)]
            is_wrong = (
                to_traditional(word.text)[offset] == form
                and as_written not in words("variants")
                and not (word.tag.startswith("nr") and word.frequency < _RARE_NAME)
            )
        else:
            near = f"{plain[max(at - _REACH, 0) : at]}@{plain[at + 1 : at + _REACH]}"
            is_wrong = (
                bool(regex(_ALONE[form]).search(near)) if form in _ALONE else form in "聽與種壞"
            )
        if is_wrong:
            point = "mixed-script" if form in _SHARED else "traditional-form"
            yield Finding(at, at + 1, form, 0.97, point)


def _word_at(plain: str, at: int) -> tuple[Word, int]:
    """With the place in it."""
    left = max(at - _REACH, 0)
    cut = segment(plain[left : at + _REACH])
    starts = accumulate((len(word.text) for word in cut), initial=left)
    return next((w, at - s) for w, s in zip(cut, starts, strict=False) if at < s + len(w.text))


def stray_findings(sentence: str, plain: str, strays: int) -> Iterator[Finding]:
    """`strays` is the `stray_script` of the whole text."""
    scripts = [_script(character) for character in sentence]
    # A sentence that is mostly in the other script is a quotation.
    if strays in scripts and strays * sum(scripts) <= 1 and not _ABOUT_SCRIPTS.search(plain):
        in_full = to_traditional(plain)
        wanted, other = (in_full, plain) if strays < 0 else (plain, in_full)
        for index, written in enumerate(sentence):
            # Rare variants, which names keep in either script, do not convert back.
            if scripts[index] == strays and written == other[index] != wanted[index]:
                yield Finding(index, index + 1, wanted[index], 0.98, "mixed-script")


@cache
def _script(character: str) -> int:
    """As `script_of`, but 0 for the 乾 of 乾隆 or Hong Kong's 着, which both scripts use."""
    script = script_of(character) if HAN.match(character) else 0
    if script > 0 and character != "後":
        is_common = simplify(character).encode("gb2312", errors="ignore")
        return 1 if is_common and not character.encode("gb2312", errors="ignore") else 0
    return 0 if character in _HONG_KONG_FORMS else script


def stray_script(text: str) -> int:
    """The script of which the text has a few characters among many of the other, or 0."""
    count = [*map(_script, text)].count
    for script in (1, -1):
        if count(script) and count(-script) >= _FEWEST_OF_A_SCRIPT * count(script) - 1:
            return script
    return 0
