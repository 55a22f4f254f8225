"""The names that an essay gives: in a heading, a self-introduction or a signature."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cged.text.names import could_be_name, is_name, is_word, is_wording, surname_of
from cged.text.script import HAN_RANGES, HANGUL_RANGES, KANA_RANGES

_HAN = f"[{HAN_RANGES}々·]"
_FOREIGN = rf"[^\W\d_{HAN_RANGES}]"
_FOREIGN_NAME = rf"{_FOREIGN}{{2,24}}(?:[ .'-]{{1,2}}{_FOREIGN}{{1,24}}){{0,3}}"
# Lists pad a name of two characters with a space.
_PADDED = rf"{_HAN} {{1,3}}{_HAN}{{1,2}}(?!{_HAN})"
_NAME = rf"[ \t\"'“‘「『]{{0,8}}(?=({_PADDED}|{_HAN}{{1,16}}|{_FOREIGN_NAME}))"
_PRONOUN = "[我你您他她它]"

_FIELD = re.compile(
    r"(?:姓 *名|名字|[中英]文名|昵称|学 *号|作者|署名|签名|[写寄发收][信件]人|联系人|撰[稿写]人?"
    r"|\b(?i:name|student|author|student id)) *: *(?=([^\n,。.:!?;]{1,24}))"
)
_NEXT_FIELD = re.compile(
    r"(?:班级|学号|日期|国籍|题目|年级|姓名|老师|专业|性别|年龄).*|\s{2,}(?=\S{2}).*"
)
_CALLED = re.compile(
    rf"(?:(?:我|本人|[名字]|姓{_HAN}{{1,2}},?)就?叫[做作]?(?!{_PRONOUN}|[了着过])"
    rf"|(?:名字|姓名|[文小本全]名|昵称|外号)(?:呢?,)?[是为]|(?:大家|们|可以|请|都|就)(?:叫|称呼)我为?"
    rf"|姓{_HAN}{{1,2}},? ?名(?![字叫])|^姓名 ){_NAME}",
    re.MULTILINE,
)
_MAYBE_CALLED = re.compile(
    rf"(?:(?:我|本人)[就也]?是|本人|叫[做作我]?"
    rf"|(?:学生|学员|同学|老师|教师|留言人?|[文由]) *[:/]){_NAME}"
)
_AFTER_A_ROLE = re.compile(
    rf"(?:我就?是[^\n,。.!?;]{{1,20}}的(?:留?学生|同学|朋友)?"
    rf"|我是[^\n,。.!?;]{{0,12}}(?:[学换究女男新]生|学员|班长|班|人)|的(?:朋友|同学|同屋|室友|同桌)){_NAME}"
)
_IN_ENGLISH = re.compile(r"\b(?i:my name(?: is|'s)|call me|I am|I'm) ((?:[A-Z][\w-]+ ?){1,3})")
_SURNAME = re.compile(rf"(?:我|本人)姓 *({_HAN}{{1,2}})")
_AFTER_A_NAME = re.compile(
    "(?<=..)(?:[的我是也在很和跟]|今年|来自|来|现在|同学|老师|先生|小姐|女士|大家|从|他|她|就|都|[啊吧呀喔哦啦])"
)
_NO_NAME = re.compile(
    "[我你他她的这那很不爸妈哥姐弟妹醒]|朋友|同学|老师|大家|孩子|学生|什么|出租|起"
)

_DATE = re.compile(r"[\d〇零一二三四五六七八九十]{1,4} ?[年月日号]|星期.|\d+")
_SIGNED_AS = re.compile(
    r"(?:(?:爱|想念?)?[你您]们?的?(?:好?朋友|学生|同学|儿子|女儿|孙[子女]|[哥姐弟妹]{1,2})"
    r"|爱[你您]们?的|留?学生|儿子|女儿|晚辈|[申投]..?人|^ *[—–~-]+) *[:,]? *"
)
_SIGNING = re.compile(r"(?:敬上|谨上|敬启|谨启|拜上|敬呈|亲笔|写于.*| [上写留])\s*$")
_CLOSING = re.compile(r"祝|此致|敬礼|再见|谢谢|安好|(?i:sincerely|regards|yours|best wishes|love,)")
_CLASS = re.compile(r"[初中高]级|[\d一二三四五六七八九十A-Za-z]{1,3}(?:年级|班)|班级|日期|学号")
_PIECE = re.compile(rf"{_HAN} {{1,3}}{_HAN}(?!{_HAN})|{_HAN}+|{_FOREIGN_NAME}")
_SENTENCE_END = re.compile(r".*[。!?]|.*\.(?= )")
_UNSPACED = re.compile(f"[{HANGUL_RANGES}{KANA_RANGES}]")
_LONGEST_LINE = 40
_LINES_ABOVE, _LINES_BELOW = 4, 5


def names_given(text: str) -> Iterator[str]:
    """`text` is in simplified script, with ASCII for full-width forms."""
    for field in _FIELD.finditer(text):
        yield _NEXT_FIELD.sub("", field[1])
    for called in _CALLED.finditer(text):
        name = _cut(called[1])
        runs_on = len(name) > 4 and re.match(_HAN, name)
        yield _leading_name(name) if runs_on or _NO_NAME.match(name) else name
    for called in _MAYBE_CALLED.finditer(text):
        name = _cut(called[1])
        whole = name == called[1] and could_be_name(name)
        yield name if whole or _is_foreign(name) else _leading_name(name)
    for called in _AFTER_A_ROLE.finditer(text):
        name = _cut(called[1])
        if is_name(name) or _is_foreign(name):
            yield name
    yield from _IN_ENGLISH.findall(text)
    for start, end in surnames_given(text):
        yield from (f"{familiar}{text[start:end]}" for familiar in "小老")
    yield from _headings_and_signatures(text)


def surnames_given(text: str) -> Iterator[tuple[int, int]]:
    """Where they stand. One character is too common to mask anywhere else."""
    for found in _SURNAME.finditer(text):
        start, run = found.start(1), found[1]
        whole = not re.match(_HAN, text[found.end() : found.end() + 1]) and run[-1] not in "名叫"
        yield start, start + (len(run) if whole else len(surname_of(run)) or 1)


def _cut(run: str) -> str:
    return _AFTER_A_NAME.split(run.replace(" ", "") if re.match(_HAN, run) else run, 1)[0]


def _leading_name(run: str) -> str:
    """A name that runs on into its sentence."""
    if is_name(run):
        return run
    names = (run[:n] for n in (3, 2, 4, 5) if is_name(run[:n]) and is_wording(run[n : n + 2]))
    return "" if is_word(run[:2]) or is_word(run) else next(names, "")


def _is_foreign(piece: str) -> bool:
    return bool(_UNSPACED.match(piece)) or (piece[:1].isupper() and not piece.isupper())


def _headings_and_signatures(text: str) -> Iterator[str]:
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    for line in lines[:_LINES_ABOVE]:
        if len(line) <= _LONGEST_LINE and not _SENTENCE_END.match(line):
            yield from (piece for piece in _pieces(line) if is_name(piece) or _is_full_name(piece))
    ending = lines[-_LINES_BELOW:]
    for index, line in enumerate(ending):
        before = ending[index - 1] if index else ""
        if sentences := _SENTENCE_END.match(line):
            before, line = sentences[0], line[sentences.end() :].strip()
        if len(line) <= _LONGEST_LINE and before:
            yield from _signature(line, before, "".join(ending[index + 1 : index + 2]))


def _signature(line: str, before: str, after: str) -> Iterator[str]:
    signed = _SIGNED_AS.match(line) or _SIGNING.search(line)
    dated = any(_DATE.search(near) and len(_DATE.sub("", near)) <= 4 for near in (line, after))
    expected = signed or dated or _CLOSING.search(before[-20:]) or _SIGNED_AS.fullmatch(before)
    for piece in _pieces(_SIGNED_AS.sub(" ", _SIGNING.sub("", line))):
        if _CLOSING.match(piece) and not is_name(piece):
            continue
        # After a closing, even 美丽 is a name, unless it is the rest of the wish.
        alone = expected and len(piece) <= 3 and before[-1] != "祝"
        if could_be_name(piece) or alone or _is_foreign(piece):
            yield piece.removesuffix("上") if len(piece) > 2 else piece
        elif is_name(piece[:-1]) and piece[-1] in "上写留":
            yield piece[:-1]


def _is_full_name(piece: str) -> bool:
    return _is_foreign(piece) and all(map(_is_foreign, piece.split())) and len(piece.split()) <= 3


def _pieces(line: str) -> list[str]:
    found = _PIECE.findall(_DATE.sub("  \t", _CLASS.sub("\t", line)))
    return [
        _cut(piece) if piece.endswith(("同学", "老师")) or " " in piece else piece
        for piece in found
    ]
