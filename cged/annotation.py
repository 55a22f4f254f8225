"""The values that every part of cged passes on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from operator import attrgetter
from pathlib import PurePosixPath
from typing import Literal, get_args

from cged.messages import Message

MistakeType = Literal["R", "M", "S", "W", "E"]
RuleLabel = Literal[
    "ascii-punctuation",
    "unpaired-punctuation",
    "question-mark",
    "list-comma",
    "space-for-punctuation",
    "pronoun",
    "latin-word",
    "punctuation",
]
"""Kinds of mistake that the shared task does not mark."""
Label = Literal["wrong-character", RuleLabel]
Outcome = Literal["put-right", "changed", "left"]

TEACHER = "teacher"
CHINESE_TYPES: tuple[MistakeType, ...] = ("R", "M", "S", "W")
RULE_LABELS: tuple[Label, ...] = get_args(RuleLabel)
SURE_CONFIDENCE = 0.5
SURE_CHANCE = 0.8
"""For a fix that comes with its own chance. The reranker's has a calibrated threshold."""
_SORT_KEYS = tuple(map(attrgetter, ("type", "end", "start")))


@dataclass(frozen=True, slots=True)
class Mistake:
    """A span of a text, in code points from 0 with the end excluded.

    `text[:start] + suggestion + text[end:]` applies any of the suggestions, best first.
    """

    start: int
    end: int
    type: MistakeType
    confidence: float | None = None
    """The chance that its span and type are exactly an annotator's."""
    suggestions: tuple[str, ...] = ()
    label: Label | None = None
    sure: bool = None  # type: ignore[assignment]
    """Whether it is fit for a student. Left out, it is whether the confidence reaches a half."""
    likely_suggestions: int = 1
    """How many of the suggestions, from the first, a student's copy may show."""
    point: str | None = None
    """The id of the grammar point that its first suggestion is about."""
    note: str | None = None
    """The teacher's own words on it, for the student."""
    chance: float | None = None
    """The chance that its first suggestion is right: the number that people see."""
    by: str | None = None
    """Whose it is, if not the model's: `TEACHER`, or the name of another system."""
    new: bool | None = None
    """In a second draft, whether the first had no mark that is still unsettled in its place."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "suggestions", tuple(self.suggestions))
        if self.sure is None:
            sure = self.confidence is None or self.confidence >= SURE_CONFIDENCE
            object.__setattr__(self, "sure", sure)

    def moved(self, by: int) -> Mistake:
        return replace(self, start=self.start + by, end=self.end + by)

    @property
    def from_rule(self) -> bool:
        """Whether it is of a kind that the shared task neither marks nor scores."""
        return self.label in RULE_LABELS


@dataclass(frozen=True, slots=True)
class EarlierMark:
    """A mark on an earlier draft, what became of it, and where its place is in the present one."""

    mark: Mistake
    outcome: Outcome
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    key: str
    """What chooses it, as `column` or `id_column`."""


@dataclass(frozen=True, slots=True)
class Student:
    """Whose essay it is. Intake finds this once, and everything else takes it from there."""

    name: str
    key: str | None = None
    """Shared by essays that are surely one student's. A name alone may be a namesake's."""
    aliases: tuple[str, ...] = field(default=(), repr=False)
    """Whatever else in a row or a path may name the student. It is only ever used for masking."""


@dataclass(frozen=True, slots=True)
class Origin:
    """Where an essay came from, for the reports and the copies that go back to students."""

    student: Student
    path: PurePosixPath
    """Relative and without a suffix: where its copy belongs. Not yet safe as a file name."""
    word_file: bytes | None = field(default=None, repr=False)
    unreadable: bool = False
    columns: tuple[Column, ...] = ()
    """The choices, for a sheet whose columns are ambiguous."""
    roll: tuple[str, ...] = field(default=(), repr=False)
    """Every name and number on its class's roll, absent students' too. Only for masking."""


@dataclass(frozen=True, slots=True)
class Document:
    """A text and its mistakes, which are kept sorted and may overlap."""

    id: str
    text: str | None
    mistakes: tuple[Mistake, ...] = ()
    checked: bool = True
    """False where there is no verdict: not diagnosed yet, or impossible to diagnose."""
    reason: str | None = None
    """Why it cannot be checked. Diagnosis passes a document with a reason through unchanged."""
    corrections: tuple[str, ...] = ()
    """Whole corrected versions of the text, where a corpus gives them."""
    origin: Origin | None = field(default=None, compare=False)
    note: str | None = None
    """The teacher's own words on the whole essay, for the student."""
    earlier_text: str | None = None
    """The draft before this one, if they have been compared."""
    earlier: tuple[EarlierMark, ...] = ()

    def __post_init__(self) -> None:
        ordered = list(self.mistakes)
        # One key at a time, since a tuple for each of a book's marks would take much memory.
        for key in _SORT_KEYS:
            ordered.sort(key=key)
        object.__setattr__(self, "mistakes", tuple(ordered))

    @property
    def cause(self) -> Message | None:
        """The reason as a code with values, to be said in any language."""
        return None if self.reason is None else Message.of(self.reason)

    @property
    def student(self) -> Student:
        """A document that came from no file is named by its id."""
        return self.origin.student if self.origin else Student(self.id)


def collide(first: Mistake, second: Mistake) -> bool:
    """Whether applying one would disturb the other. A gap at a span's edge does not."""
    same_place = (first.start, first.end) == (second.start, second.end)
    return same_place or (first.start < second.end and second.start < first.end)


def slots(start: int, end: int) -> range:
    """What a span takes up. Slot 2i is the gap before character i, and 2i + 1 the character."""
    return range(2 * start + 1, 2 * end) or range(2 * start, 2 * start + 1)


def applied(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """Those with a suggestion, in order; of two that collide, the more confident one."""
    fixable = [mistake for mistake in mistakes if mistake.suggestions]
    fixable.sort(key=lambda m: -(1.0 if m.confidence is None else m.confidence))
    taken: set[int] = set()
    chosen: list[Mistake] = []
    for mistake in fixable:
        own = slots(mistake.start, mistake.end)
        if taken.isdisjoint(own):
            taken.update(own)
            chosen.append(mistake)
    return sorted(chosen, key=lambda m: (m.start, m.end))


def corrected(text: str, mistakes: Iterable[Mistake]) -> str:
    """Apply each mistake's first suggestion; of two that collide, the more confident one."""
    pieces, position = [], 0
    for mistake in applied(mistakes):
        pieces += [text[position : mistake.start], mistake.suggestions[0]]
        position = mistake.end
    return "".join([*pieces, text[position:]])
