"""What to practise on. An answer key must be right, so no sentence comes from a model's marks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cged.annotation import Document, Mistake, applied, corrected
from cged.grammar.catalogue import Example, points
from cged.grammar.dictionary import is_common_word
from cged.grammar.pronouncing import pinyin, word_at
from cged.grammar.recognising import changed_character
from cged.text.script import fix_in_traditional, is_traditional, simplify, to_traditional

_SHORTEST, _LONGEST = 5, 40
_SENTENCE = re.compile(r"\S(?:(?!\n\s*\n)[^。！？])*[。！？]?")
# Half of a quotation is no sentence.
_QUOTES = re.compile('[“”‘’「」『』"]')
_STOPS = tuple("。！？")
# Only the rest of the essay shows which answer is right for these.
_NEED_THE_ESSAY = re.compile(
    "(pronoun|link|degree|modal|adverb)-(choice|missing|needless)"
    "|pointer-words|ye-hai|final-particle"
)
_WRONG_CHARACTERS = ("character-sound", "character-shape")
_WORD_REACH = 6


def from_catalogue(point: str, *, traditional: bool) -> Iterator[Example]:
    for example in points()[point].examples:
        if simplify(example.wrong) == simplify(example.right) or is_traditional(example.right):
            # It is about the script itself.
            if is_traditional(example.right) == traditional:
                yield example
        elif not traditional:
            yield example
        elif (converted := _in_traditional(example)).wrong_forms:
            yield converted


def _in_traditional(example: Example) -> Example:
    """Whole sentences are converted, since a character's form depends on its neighbours."""
    right, start, end = to_traditional(example.right), example.start, example.end
    before, fix, after = example.right[:start], example.right[start:end], example.right[end:]
    own = str.maketrans(fix, right[start:end])
    forms = (
        # A wrong order has the right sentence's own characters, such as the 髮 of 理了一次髮.
        form.translate(own) if set(form) <= set(fix) else fix_in_traditional(before, form, after)
        for form in example.wrong_forms
    )
    return Example(right, start, end, tuple(form for form in forms if form != right[start:end]))


def from_reviews(reviewed: Sequence[Document]) -> dict[str, list[Example]]:
    """By point: sentences that a teacher has wholly corrected, each with one mistake left in."""
    found = defaultdict(list)
    for essay in reviewed:
        for sentence in _sentences(essay):
            text, marks = sentence.text or "", sentence.mistakes
            if len(applied(marks)) < len(marks):
                continue
            right = corrected(text, marks)
            if not (_SHORTEST <= len(right) <= _LONGEST and right.endswith(_STOPS)):
                continue
            shift = 0
            for mark in marks:
                start, fix = mark.start + shift, mark.suggestions[0]
                shift += len(fix) - (mark.end - mark.start)
                if mark.point and not _NEED_THE_ESSAY.match(mark.point):
                    written = (text[mark.start : mark.end],)
                    found[mark.point].append(Example(right, start, start + len(fix), written))
    return found


def miswritten_words(essays: Sequence[Document], point: str) -> list[Example]:
    """The words with a sure mark of one wrong character. The dictionary vouches for each answer."""
    words: dict[str, Example] = {}
    for essay in essays if point in _WRONG_CHARACTERS else ():
        for mark in essay.mistakes:
            wanted = essay.checked and mark.sure and mark.point == point and mark.suggestions
            if wanted and (word := _miswritten_word(essay.text or "", mark)):
                words.setdefault(word.right, word)
    return list(words.values())


def _miswritten_word(text: str, mark: Mistake) -> Example | None:
    written, fix = text[mark.start : mark.end], mark.suggestions[0]
    if (pair := changed_character(written, fix)) is None:
        return None
    before = text[max(mark.start - _WORD_REACH, 0) : mark.start]
    right = before + fix + text[mark.end : mark.end + _WORD_REACH]
    place = len(before) + next(i for i, character in enumerate(fix) if character != written[i])
    first, last = word_at(right, place) or (place, place + 1)
    word = Example(right[first:last], place - first, place - first + 1, (pair[0],))
    # Of two words, as 权力 and 权利, only a sentence could tell which is meant.
    one_answer = is_common_word(word.right) and not is_common_word(word.wrong)
    return word if len(word.right) > 1 and one_answer and pinyin(word.right) else None


def _sentences(essay: Document) -> Iterator[Document]:
    """Each with its own marks. One that a mark runs out of, or that spans lines, is left out."""
    text, waiting = essay.text or "", list(reversed(essay.mistakes))
    marks: list[Mistake] = []
    for found in _SENTENCE.finditer(text):
        start, end = found.span()
        marks = [mark for mark in marks if mark.end > start]
        while waiting and waiting[-1].start < end:
            marks.append(waiting.pop())
        inside = all(start <= mark.start and mark.end <= end for mark in marks)
        if inside and found[0].isprintable() and not _QUOTES.search(found[0]):
            own = (m.moved(-start) for m in marks)
            yield Document(essay.id, found[0], tuple(own))
