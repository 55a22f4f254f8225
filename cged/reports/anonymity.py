"""Taking the students' names and numbers out of essays that are to be shown in class."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import PurePosixPath

from cged.annotation import Document, Mistake, Origin
from cged.intake.origin import origin_of
from cged.reports.causes import is_stock
from cged.reports.phrases import PHRASES
from cged.reports.summary import by_student
from cged.text.script import HAN_RANGES, HANGUL_RANGES, KANA_RANGES, simplify

MASK = "○"
_HAN_RUN = re.compile(rf"[{HAN_RANGES}](?:[\s\u200b]*[{HAN_RANGES}])*")
_HANGUL_OR_KANA = HANGUL_RANGES + KANA_RANGES
_WORD = re.compile(rf"(?:[^\W\d_{HAN_RANGES}{_HANGUL_OR_KANA}]|[\u0300-\u036f])+|\d+")
_UNSPACED_NAME = re.compile(rf"[{HAN_RANGES}]+|[{_HANGUL_OR_KANA}]+")
_CODE = re.compile("[A-Za-z0-9Ａ-Ｚａ-ｚ０-９]{3,}")
_PERSONAL_NUMBER = re.compile(r"\d{6}")
_CAPITALISED = re.compile("[A-Z][a-z]+")
_INTRODUCTION = re.compile(
    r"(?:姓\s*名|名字|学\s*号|作者|\b(?i:name|student id))\s*[:：]\s*(?=([^\n，。,.:：]{1,24}))"
    r"|(?:我叫|我的?(?:中文|汉语)?名字[是叫])(?![我你他她它了])"
    rf"\s*([{HAN_RANGES}·]{{2,9}}(?![{HAN_RANGES}])"
    rf"|[{HAN_RANGES}]{{2,3}}|[A-Za-z ]{{2,24}})"
    r"|\b(?i:my name is) ((?:[A-Z]\w+ ?){1,3})"
)
# What file names hold besides a name. Masking these would only make the essays hard to read.
_NOT_A_NAME = re.compile("第.{1,2}[次课周篇]|我的|作文|作业|写作|中文|汉语|学号|姓名|班级|的")
_NOT_NAMES = frozenset(
    re.findall(
        r"\w+",
        "and assignsubmission csv doc docx draft essay essays file final for homework html in "
        "jsonl md my of onlinetext pdf sheet text the to tsv txt wps xls xlsx zip",
    )
)
_QUOTED_FROM_A_SHEET = re.compile("(?<=“)[^”]*|(?<=^worksheet )[^:]*")
_LONGEST_NAME = 12


def anonymised(documents: Iterable[Document], lang: str = "en") -> list[Document]:
    """Numbered essays with every known name masked, in an order unrelated to the class list.

    A name is known from an id, a file or folder name, a sheet's row, or a self-introduction.
    """
    essays = sorted(documents, key=_shuffled)
    names = _Names(label for essay in essays for label in _labels(essay))
    alias = PHRASES[lang]["anonymous_essay"]
    masked = [_masked(essay, alias.format(n), names) for n, essay in enumerate(essays, 1)]
    for group in by_student(essays):
        if len(group) > 1:
            student = alias.format(", ".join(str(index + 1) for index in group))
            for index in group:
                origin = Origin(student, PurePosixPath(masked[index].id), writer=student)
                masked[index] = replace(masked[index], origin=origin)
    return masked


def _shuffled(essay: Document) -> bytes:
    return hashlib.sha256(ascii((essay.text, essay.id)).encode()).digest()


def _labels(essay: Document) -> Iterator[str]:
    origin = origin_of(essay)
    yield from (essay.id, origin.student, *origin.path.parts, *origin.aliases)
    for introduction in _INTRODUCTION.finditer(simplify(essay.text or "")):
        yield "".join(filter(None, introduction.groups()))


def _fold(word: str) -> str:
    """Without case, width or accents, which file names often drop."""
    letters = unicodedata.normalize("NFKD", word.casefold().replace("đ", "d"))
    return "".join(c for c in letters if not unicodedata.combining(c))


class _Names:
    """Words are looked up in sets, so that the time does not grow with the size of the class."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._words: set[str] = set()
        self._unspaced: set[str] = set()
        for label in set(labels):
            self._learn(simplify(unicodedata.normalize("NFC", label)))
        self._words -= _NOT_NAMES
        self._initials = {name[0] for name in self._unspaced}

    def _learn(self, label: str) -> None:
        words = [w for w in _WORD.findall(label) if len(w) >= (3 if w.isdigit() else 2)]
        self._words.update(map(_fold, words + _CAPITALISED.findall(label) + _CODE.findall(label)))
        # Lists pad a name of two characters with a space.
        closed_up = _HAN_RUN.sub(lambda run: re.sub(r"\s", "", run.group()), label)
        for name in _UNSPACED_NAME.findall(_NOT_A_NAME.sub(" ", f"{label} {closed_up}")):
            # A given name is used alone, and a name may be run together with a title.
            forms = {name, name[-2:]} if len(name) <= 3 else {name, *_ends(name)}
            self._unspaced.update(form for form in forms if len(form) > 1)

    def mask(self, text: str) -> str:
        """The text at the same length, so that its marks stay in place."""
        masked = list(text)
        for word in chain(_WORD.finditer(text), _CODE.finditer(text)):
            if _fold(word.group()) in self._words or _PERSONAL_NUMBER.search(word.group()):
                masked[word.start() : word.end()] = MASK * len(word.group())
        simplified = simplify(text)
        places = [i for i, c in enumerate(text) if c.isprintable() and c != " "]
        visible = "".join(simplified[i] for i in places)
        for start in (i for i, c in enumerate(visible) if c in self._initials):
            for end in range(start + 2, start + _LONGEST_NAME + 1):
                if visible[start:end] in self._unspaced:
                    for place in places[start:end]:
                        masked[place] = MASK
        return "".join(masked)


def _ends(name: str) -> tuple[str, ...]:
    return name[:2], name[:3], name[-2:], name[-3:]


def _masked(essay: Document, alias: str, names: _Names) -> Document:
    text = essay.text and names.mask(essay.text)
    reason = essay.reason
    if reason and not is_stock(reason):
        reason = names.mask(_QUOTED_FROM_A_SHEET.sub("…", reason.replace(essay.id, alias)))

    def masked_mistake(mistake: Mistake) -> Mistake:
        # A fix inside a name would spell part of it.
        on_name = MASK in (text or "")[mistake.start : mistake.end]
        fixes = (names.mask(fix) for fix in mistake.suggestions if not (on_name and fix))
        return replace(mistake, suggestions=tuple(fixes))

    return Document(alias, text, tuple(map(masked_mistake, essay.mistakes)), essay.checked, reason)
