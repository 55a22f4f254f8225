"""The names in a file's name, without the title that often stands beside them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cged.text.names import is_name, is_word, is_wording, surname_of
from cged.text.script import HAN_RANGES

_HAN_RUN = re.compile(f"[{HAN_RANGES}]+")
_PADDED = re.compile(
    rf"(?<![{HAN_RANGES}])([{HAN_RANGES}])[\s\u200b]+([{HAN_RANGES}]{{1,2}})(?![{HAN_RANGES}])"
)
_FORMULA = re.compile("第.{1,2}[次课周篇]|我的|作文|作业|写作|中文|汉语|学号|姓名|班级|的")
_LONGEST_NAME = 12


def names_in_path(path: str) -> Iterator[str]:
    """Its Chinese names. A word such as 白雪 or 美丽 counts only where there is no likelier one."""
    runs = _HAN_RUN.findall(_FORMULA.sub(" ", _PADDED.sub(r"\1\2", path)))
    unusual = [name for run in runs if not is_wording(run) for name in _without_title(run)]
    yield from unusual
    if any(map(is_name, unusual)):
        return
    words = [run if len(run) <= 3 else run[:2] for run in runs if is_wording(run)]
    yield from [word for word in words if surname_of(word)] or [r for r in runs if len(r) <= 3]


def _without_title(run: str) -> list[str]:
    for length in (3, 2, *range(4, min(len(run), _LONGEST_NAME))):
        for name, title in ((run[:length], run[length:]), (run[-length:], run[:-length])):
            if len(run) > 4 and len(title) > 1 and is_name(name) and _is_title(title):
                return [name]
    if len(run) == 4 and is_wording(run[2:]) and is_name(run[:2]) and not is_name(run):
        return [run[:2], run]
    return [run]


def _is_title(run: str) -> bool:
    """Beside a name, rarer words will do, such as those of 寒假生活."""
    return is_wording(run) or all(is_word(run[i : i + 2]) for i in range(0, len(run), 2))
