"""Saying why: a mark's grammar point, and its explanation in the student's own words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from cged.annotation import Mistake
from cged.grammar.catalogue import Point, points
from cged.grammar.dictionary import known_entries, pinyin, with_tone_marks
from cged.grammar.patterns import words_of
from cged.grammar.recognising import Edit, changed_character, recognise, recognise_pair
from cged.text.script import is_traditional, simplify, to_traditional

_SLOT = re.compile(r"\{([^{}]+)\}")
# How far from a mark the word for a slot may be.
_SLOT_REACH = 8
_LONGEST_SPELLED_FIX = 8
_GLOSSED_CHARACTERS = ("character-sound", "character-shape", "character-other")
# Between sentences, between meanings, a full stop, and a fix with its reading.
_PROSE = {"en": (" ", "; ", ".", "Write {} ({})."), "zh": ("", "；", "。", "改为：{}（{}）。")}
# The point tells which reading of these is meant.
_READINGS = {
    "得": {"de-before-complement": "de", "potential-complement": "de", "modal-choice": "děi"},
    "地": {"de-before-verb": "de"},
    "过": {"guo-experience": "guo"},
    "还": {"you-zai": "hái", "ye-hai": "hái", "chule-besides": "hái", "not-only": "hái"},
    "只": {"measure-choice": "zhī", "measure-missing": "zhī"},
    "为": {"gei-for": "wèi", "weile-purpose": "wèi"},
    "弹": {"play-words": "tán"},
}


@dataclass(frozen=True, slots=True)
class Explanation:
    """Plain text, in one language and in the student's script."""

    point: str
    name: str
    level: int
    why: str
    """The point's two sentences."""
    pinyin: str | None = None
    """Of the mark's first suggestion. None if it is long, or its reading is in doubt."""
    meanings: tuple[str, ...] = ()
    """For a wrong character or word: what was written, then the fix, as `己 (jǐ): self`."""
    text: str = ""
    """All that there is to say, as one paragraph, without the name."""


def with_points(text: str, mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    """The marks, each with its point where that can be told. A point already set is kept."""
    marks = list(mistakes)
    in_order = sorted(range(len(marks)), key=lambda index: (marks[index].start, marks[index].end))
    for pair in pairwise(in_order):
        first, second = (marks[index] for index in pair)
        if not (first.point or second.point) and (point := recognise_pair(text, first, second)):
            for index in pair:
                marks[index] = replace(marks[index], point=point)
    found = (None if mark.point else recognise(text, mark) for mark in marks)
    return tuple(replace(m, point=p) if p else m for m, p in zip(marks, found, strict=True))


def describe(point: str, language: str, *, traditional: bool = False) -> Explanation | None:
    """A point apart from any mark, as for a lesson. None for an id that is not in the catalogue."""
    known = points().get(point)
    return _described(known, language, traditional, None) if known else None


def explain(
    text: str, mistake: Mistake, language: str, *, traditional: bool | None = None
) -> Explanation | None:
    """None if the mark has no point. Give `traditional` to spare reading the text for each mark."""
    point = points().get(mistake.point or "")
    if point is None:
        return None
    if traditional is None:
        traditional = is_traditional(text)
    if not mistake.suggestions:
        return _described(point, language, traditional, None)
    written, fix = text[mistake.start : mistake.end], mistake.suggestions[0]
    described = _described(point, language, traditional, Edit.of(text, mistake))
    reading = _reading(fix, point)
    meanings = _meanings(written, fix, point)
    gap, between, stop, write = _PROSE[language]
    sentences = [described.why]
    if note := point.notes.get(simplify(fix)):
        sentences.append(_in_script(note[language], language, traditional))
    if meanings:
        sentences.append(between.join(meanings) + stop)
    elif reading:
        sentences.append(_in_script(write, language, traditional).format(fix, reading))
    paragraph = gap.join(sentences)
    return replace(described, pinyin=reading, meanings=meanings, text=paragraph)


def _described(point: Point, language: str, traditional: bool, edit: Edit | None) -> Explanation:
    name = point.name[language]
    why = _SLOT.sub(lambda slot: _own_word(slot[1], edit), point.why[language])
    name, why = _in_script(name, language, traditional), _in_script(why, language, traditional)
    return Explanation(point.id, name, point.level, why, text=why)


def _in_script(text: str, language: str, traditional: bool) -> str:
    if not traditional:
        return text
    converted = to_traditional(text).replace("瞭解", "了解")
    return converted.translate(str.maketrans("“”", "「」")) if language == "zh" else converted


def _own_word(slot: str, edit: Edit | None) -> str:
    """The slot's word that the student has in or nearest to the mark, or else its first."""
    default = slot.split("|")[0]
    if edit is None:
        return default
    words = sorted(words_of(slot), key=lambda word: (-len(word), word))
    marked = [word for word in words if word in (edit.written, edit.fix)]
    # What was moved stands at one end of the mark.
    marked += [word for word in words if edit.fix.startswith(word) or edit.fix.endswith(word)]
    marked += [word for word in words if len(word) > 1 and word in edit.fix]
    for distance in range(_SLOT_REACH):
        before = edit.before[: max(len(edit.before) - distance, 0)]
        # Further off, a single character may well be half of another word.
        near = [word for word in words if len(word) > 1 or distance == 0]
        marked += [w for w in near if edit.after.startswith(w, distance) or before.endswith(w)]
    return marked[0] if marked else default


def _reading(fix: str, point: Point) -> str | None:
    if len(fix) > _LONGEST_SPELLED_FIX:
        return None
    return _READINGS.get(simplify(fix), {}).get(point.id) or pinyin(fix)


def _meanings(written: str, fix: str, point: Point) -> tuple[str, ...]:
    pair = changed_character(written, fix) if point.id in _GLOSSED_CHARACTERS else None
    if pair is None and not point.catch_all:
        return ()
    glosses = [_gloss(word) for word in pair or (written, fix)]
    if pair and len(fix) > 1:
        glosses.append(_gloss(fix))
    return tuple(filter(None, glosses))


def _gloss(word: str) -> str:
    senses = [
        f"({with_tone_marks(entry.syllables)}): {entry.meaning}"
        for entry in known_entries(word)
        if entry.meaning
    ]
    return f"{word} {' / '.join(senses)}" if senses else ""
