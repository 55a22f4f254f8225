"""Headers that speak of an essay, but over what somebody has made of it."""

from __future__ import annotations

import re

from cged.intake.sheets.columns import ESSAY_WORDS, parts

_MENDED = (
    r"修改|批改|改正|更正|修正|[订訂]正|[纠糾][正错錯]|修[订訂]|[润潤][色饰飾]|[优優]化|改[写寫进進]"
    r"|校[对對正]|批[阅閱注註]|[评評]改|升格|添削|改(?=[后後过過好完句文])|正[确確]|[规規][范範]"
)
_ABOUT = (
    r"翻[译譯]|英[译譯]|拼音|[点點总總简簡讲講][评評]|[评評]析|分析|[诊診][断斷]|摘要|提[纲綱]"
    r"|[亮优優缺][点點]|[错錯偏][误誤]"
)
_MENDED_WORDS = (
    r"(corrected|corrections?|revised|revisions?|edited|edits|amended|improved|polished|proofread"
    r"|rewritten|rewrite|fixed|modified|marked( up)?|annotated|translated|translation|pinyin"
    r"|analysis|evaluation|summary|gold|target|korrigiert\w*|corrigée?s?|corregid[oa]s?)"
)
_FILLER_WORDS = (
    r"(the|a|an|of|with|by|after|and|in|s|teachers?|tutors?|instructors?|ai|chatgpt|gpt|english"
    rf"|chinese|final|full|version|copy|\d+|{ESSAY_WORDS})"
)
# Only such words may follow, so that a title like 一次翻译经历 stays a title.
_TAIL = (
    rf"([之以]?[后後]|[过過好完了的の版本稿句文\d一二三四五六 ]|[结結]果|[参參]考|{ESSAY_WORDS})"
    r"{0,8}"
)
# Compiled on first use, since that takes as long as importing numpy.
_REWORKED = (
    rf".{{0,12}}({_MENDED}){_TAIL}|.{{0,6}}({ESSAY_WORDS}).{{0,4}}({_ABOUT}|[译譯]文){_TAIL}"
    rf"|(英[文语語])?({_ABOUT}|[译譯]文)([结結]果|[内內]容|版)?"
    rf"|([老教][师師]|ai ?|[参參]考)(改的?|版本?){_TAIL}"
    rf"|({_FILLER_WORDS} )*{_MENDED_WORDS}( ({_FILLER_WORDS}|{_MENDED_WORDS}))*"
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=\d)|['’/]")
# Not mended yet, or mended by the student.
_STUDENTS_OWN = (
    rf"([未待要需无無没沒不我你您]|[学學]生|自己)[有经經被再]?({_MENDED})|自改"
    r"|\b(self|students?|not) (revis|correct|edit)|\bby (the )?student"
)


def is_reworked(header: str) -> bool:
    """A correction, translation or appraisal that is not called the student's."""
    words = [_WORD_BREAK.sub(" ", part).strip(" *?.") for part in parts(header[:300])]
    says_so = any(re.fullmatch(_REWORKED, part) for part in words)
    return says_so and not re.search(_STUDENTS_OWN, " ".join(words))
