"""Which words a place in a sentence belongs to, and so how it is read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import chain, pairwise

from cged.grammar.dictionary import is_simplified_word, usual_entry
from cged.grammar.patterns import list_lines, words_of
from cged.text.caches import essay_cache
from cged.text.script import simplify

Span = tuple[int, int]

_LONGEST_WORD = 5
# How many characters on each side decide which words a place belongs to.
_REACH = 8
_TONE_MARKS = {"1": "\u0304", "2": "\u0301", "3": "\u030c", "4": "\u0300"}
_MARKED_VOWEL = re.compile("[ae]|o(?=u)|[iouü](?![aeiouü])")
# The dictionary also has 到了 dàoliǎo, 都会 dūhuì and 中的 zhòngdì. These characters are read in
# another way than on their own only in the words beside them.
_PARTICLES = {"的": "de5", "了": "le5", "着": "zhe5", "都": "dou1"}
_READ_OTHERWISE = re.compile(
    "目的|的确|了解|了不[起得]|.不了|不得了|一目了然|着[急迷火凉想重]|[睡执不]着|[首成京]都|都市"
)
# How a character that is a word on its own is read there, where its neighbours tell.
_ALONE = tuple(
    (syllable, re.compile(pattern))
    for syllable, pattern in (
        ("", "[不得](了)|不(着)"),
        ("zhi1", "[一两三四五六七八九十几每哪](只)(?![有是要能好])"),
        ("zhi3", "(?:^|[我你他她们，就也不])(只)(?=[有是要能好会想可])"),
        ("dei3", "(?:^|[我你您他她们，还就也都总])(得)(?=[去回走先赶早快马好再把给跟])"),
        ("dai1", "(待)(?=[了在过着一两三几多])"),
        ("hai2", "(还)(?=[没不在有是要想会能可很])"),
    )
)


@cache
def _false_words() -> frozenset[str]:
    return frozenset(" ".join(list_lines("false_words.txt")).split())


def _is_likely_word(word: str) -> bool:
    if not is_simplified_word(word) or word in _false_words():
        return False
    if _PARTICLES.keys().isdisjoint(word) or _READ_OTHERWISE.search(word):
        return True
    entry = usual_entry(word)
    read = zip(word, entry.syllables, strict=False) if entry else None
    return read is not None and all(_PARTICLES.get(c, syllable) == syllable for c, syllable in read)


def _forwards(text: str) -> Iterator[int]:
    place = 0
    while place < len(text):
        length = min(_LONGEST_WORD, len(text) - place)
        while length > 1 and not _is_likely_word(text[place : place + length]):
            length -= 1
        place += length
        yield place


def _backwards(text: str) -> Iterator[int]:
    place = len(text)
    while place:
        yield place
        length = min(_LONGEST_WORD, place)
        while length > 1 and not _is_likely_word(text[place - length : place]):
            length -= 1
        place -= length


@essay_cache(256)
def _segmentations(text: str) -> list[list[Span]]:
    """The longest words from the left and from the right. Where they agree, they are seldom wrong.

    jieba would cost diagnosis a second and a hundred megabytes.
    """
    plain = simplify(text)
    return [list(pairwise(sorted({0, *cuts(plain)}))) for cuts in (_forwards, _backwards)]


def word_edges(text: str) -> set[int]:
    """The offsets that are surely between words."""
    forwards, backwards = ({0, *(end for _, end in spans)} for spans in _segmentations(text))
    return forwards & backwards


def word_at(text: str, place: int) -> Span | None:
    """The word that holds this character, or None if that is in doubt."""
    first, second = (
        next(span for span in spans if place < span[1]) for spans in _segmentations(text)
    )
    return first if first == second else None


def pinyin(text: str, before: str = "", after: str = "") -> str | None:
    """As it is read between these neighbours, word by word. None if any reading is in doubt."""
    return " ".join(map(with_tone_marks, _read(text, before, after))) or None


def syllables_of(text: str, before: str, after: str) -> list[str]:
    """With tone numbers. Empty if any is in doubt."""
    return [*chain.from_iterable(_read(text, before, after))]


def _read(text: str, before: str, after: str) -> list[tuple[str, ...]]:
    before, after = before[-_REACH:], after[:_REACH]
    sentence, start, end = before + text + after, len(before), len(before + text)
    first, second = (
        [_syllables(sentence, w, start, end) for w in words if start < w[1] and w[0] < end]
        for words in _segmentations(sentence)
    )
    agreed = all(first) and all(second) and [*chain(*first)] == [*chain(*second)]
    return second if agreed else []


def _syllables(sentence: str, word: Span, start: int, end: int) -> tuple[str, ...]:
    """Those of the word that lie between `start` and `end`. Empty if they are in doubt."""
    first, last = word
    if last - first == 1:
        plain = simplify(sentence)
        for syllable, pattern in _ALONE:
            found = pattern.finditer(plain)
            if any(each.start(each.lastindex or 0) == first for each in found):
                return (syllable,) if syllable else ()
    entry = usual_entry(sentence[first:last])
    if entry is None or len(entry.syllables) != last - first:
        return ()
    syllables = entry.syllables
    # The dictionary reads the particle of 看得见 as if it were the verb "to get".
    if syllables[1:-1] == ("de2",) and simplify(sentence[first]) in words_of("verb"):
        syllables = (syllables[0], "de5", syllables[2])
    return syllables[max(start - first, 0) : end - first]


def with_tone_marks(syllables: tuple[str, ...]) -> str:
    marked: list[str] = []
    for syllable in syllables:
        letters, mark = syllable.rstrip("12345"), _TONE_MARKS.get(syllable[-1], "")
        vowel = _MARKED_VOWEL.search(letters)
        place = vowel.end() if vowel else len(letters)
        apostrophe = "'" if marked and letters[0] in "aeo" else ""
        marked.append(apostrophe + letters[:place] + mark + letters[place:])
    return unicodedata.normalize("NFC", "".join(marked))
