"""What a column of a sheet holds, judging by its header."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from typing import Literal

from cged.annotation import Column

Role = Literal["id", "name", "name part", "number", "serial", "essay", "other"]

_QUESTION_NUMBER = re.compile(r"\W*(q?\d+\s*[、.:)]|q\d+)\s*")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|【.*?】")
_ASKING = r"(请|請)?(填写|填寫|输入|輸入|写下|寫下|问|問)?[你您]?的?"
_OTHER = (
    r"[题題]目|[标標][题題]|[评評][语語分价價论論]|批[改注语語]|[分字][数數]|成[绩績]|[得总總]分"
    r"|等[级級]|[备備][注註]|[说說]明|要求|[时時][间間]|日期|[来來][源自]|地址|住址|[电電][话話]"
    r"|手[机機]|[邮郵][箱件]|班[级級]|性[别別]|年[龄齡级級]|[国國]籍|母[语語]|[老教][师師]|家[长長]"
    r"|意[见見]|建[议議]|反[馈饋]|[状狀][态態]|微信|[参參]考|[范範]文"
)
_OTHER_WORDS = (
    r"title|topic|prompt|question|comments?|feedback|notes?|remarks?|score|grade|marks?|count"
    r"|time|timestamp|date|ip|address|phone|e ?mail|class|teacher|status|correct(ion|ed)s?"
)
ESSAY_WORDS = (
    r"作文|文章|正文|原文|文本|全文|[内內]容|[写寫习習]作|短文|句子|造句|回答|答案|作答"
    r"|[日周週][记記]|作[业業]|[初终終]稿|\b(essays?|compositions?|texts?|answers?|responses?"
    r"|writing|sentences?|contents?|body|submission|draft)\b"
)
# What quizzes put beside a question's own words, and what they call the answer key.
_MARKING = re.compile(
    r"(?:teacher['’]?s? ?|grader |auto )?"
    r"(?:feedback|comments?|points?|scores?|grades?|marks?|notes?)"
    r"|(?:[老教][师師]的?)?(?:[评評][语語分论論价價]|[得积積][分]|[分点點][数數]|批[改注语語]|反[馈饋]|回[馈饋]"
    r"|意[见見](?:反[应應])?|成[绩績])"
)
_BETWEEN_PARTS = re.compile(r"[-–—:|_()\[\]【】]")
_ANSWER_KEY = (
    r"(right|correct|model|sample|expected|suggested|reference|example|teacher s?) ?"
    r"(answer|response|essay|text|sentence)s?\b.*|answer key.*"
    r"|(正[确確]|[标標][准準]|[参參]考|示[范範例])的?(答案|回答|作文|句子).*"
    r"|[试試][题題] ?\d*|[题題][干幹] ?\d*"
)
_TASK = r"[作短]文|[写寫]一|[请請描][写寫]|介[绍紹]|描述|[谈談]{2}|造句|\b(write|describe|essay)"

# The first that matches the whole of a header decides.
_ROLES: list[tuple[Role, re.Pattern[str]]] = [
    ("id", re.compile(r"[su]?id|(doc|text|essay) ?id")),
    (
        "name part",
        re.compile(
            r"姓|名|姓氏|(first|last|given|family|sur|vor|nach) ?name"
            r"|(pré)?nom( de famille)?|nombre|apellidos?|(cog|sobre)?nome|성|이름"
        ),
    ),
    (
        "name",
        re.compile(
            rf"{_ASKING}(学生|學生|中文|提交者)?(姓名|名字|中文名)(是什[么麼])?( ?name)?"
            r"|学生|學生|作者|提交[人者]|[你您]叫什[么麼]名字|student|author|learner"
            r"|名[称稱前]|氏名|성명|họ (và )?tên"
            r"|(what is )?(your |full |student s? ?|chinese |user ?)?name( ?姓名)?"
        ),
    ),
    (
        "number",
        re.compile(rf"{_ASKING}(学生|學生)?[学學考编編座][号號]|student ?(id|number|no)|id number"),
    ),
    ("serial", re.compile(r"序[号號]|no|number|index")),
    ("other", re.compile(_ANSWER_KEY)),
    ("essay", re.compile(rf"([待未]批改|批改前)的?({ESSAY_WORDS})")),
    ("other", re.compile(rf".{{0,6}}({_OTHER}).{{0,3}}|(\w+ )?({_OTHER_WORDS})( \w+)?")),
    ("essay", re.compile(rf"[^,。!?]{{0,12}}({ESSAY_WORDS})[^,。!?]{{0,12}}")),
]


def folded(header: str) -> str:
    """Without the differences of width, case and spacing that nobody means."""
    text = " ".join(unicodedata.normalize("NFKC", header).casefold().split())
    return re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])|[\u200b\ufeff]", "", text)


def bare(header: str) -> str:
    """Also without a form's question number, asides and marks: `1、您的姓名：` is `您的姓名`."""
    text = folded(header[:300])
    if numbered := _QUESTION_NUMBER.match(text):
        text = text[numbered.end() :]
    text = re.sub(r"(?<=[a-z])(?=\d)|[_'/-]", " ", _ASIDE.sub("", text))
    return text.strip(" :*?.#")


def parts(header: str) -> list[str]:
    """As dashes, colons and brackets divide it."""
    return [part.strip() for part in _BETWEEN_PARTS.split(folded(header[:2000])) if part.strip()]


def role(header: str) -> Role | None:
    each = parts(header)
    if len(each) > 1 and (_MARKING.fullmatch(each[0]) or _MARKING.fullmatch(each[-1])):
        return "other"
    text = bare(header)
    return next((role for role, pattern in _ROLES if pattern.fullmatch(text)), None)


def roles(header: list[str]) -> list[Role | None]:
    """A quiz heads its points and feedback with a word and then the question's own header."""
    titles = [folded(cell) for cell in header]
    known = set(titles) - {""}
    # In a language whose words are not known, the pair of them gives it away.
    after_dash = Counter(title.partition(" - ")[2] for title in titles)

    def is_marking(title: str) -> bool:
        word, rest = _MARKING.match(title), title.partition(" - ")[2]
        follows_word = word is not None and title[word.end() :].strip() in known
        return follows_word or (rest in known and after_dash[rest] > 1)

    return ["other" if is_marking(title) else role(title) for title in titles]


def may_name(header: str) -> bool:
    """Whether its cells may say who wrote. Under an unknown header, or none, they may."""
    says_name = re.search("姓名|名字|[昵暱][称稱]|name", folded(header)) is not None
    return says_name or role(header) not in ("serial", "essay", "other")


def choices(header: list[str], present: list[int]) -> tuple[Column, ...]:
    """Headers are matched before letters, and a comma parts several choices."""
    titles = {column: " ".join(cell.split()) for column, cell in enumerate(header)}
    uses = Counter(map(folded, titles.values()))
    taken = {*uses, *map(bare, titles.values())}

    def choice(column: int) -> Column:
        title, letter = titles.get(column, "")[:41], letters(column)
        if 0 < len(title) <= 40 and uses[folded(title)] == 1 and "," not in folded(title):
            key = title
        else:
            key = str(column + 1) if letter.lower() in taken else letter
        return Column(f"{letter} · {title[:40]}" if title else letter, key)

    return tuple(map(choice, present))


def sets_a_task(header: str) -> bool:
    """Whether it is a form's question that asks for a piece of writing."""
    return re.search(_TASK, folded(header)) is not None


def letters(index: int) -> str:
    """A column's name in a spreadsheet: 0 is A, and 26 is AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
