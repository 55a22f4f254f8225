"""An essay under review: the model's flags, the teacher's decisions, and what follows from them."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from cged.annotation import (
    Column,
    Document,
    Label,
    Mistake,
    MistakeType,
    Origin,
    Student,
    collide,
    corrected,
)
from cged.diagnosis.ignoring import IgnoreList
from cged.errors import CgedError
from cged.intake.origin import origin_of

Status = Literal["open", "accepted", "dismissed"]
Correction = Annotated[
    str | None,
    Field(max_length=2000, description="What the span should read: empty deletes, null is unsaid."),
]


class Decision(BaseModel):
    status: Status = "open"
    correction: Correction = None
    type: MistakeType | None = Field(default=None, description="Overrides the flag's type.")


class Mark(BaseModel):
    """A flag as it was raised, and the decision on it."""

    flag: Mistake
    added: bool = Field(default=False, description="Raised by the teacher, not by the model.")
    ignored: bool = Field(default=False, description="Silenced by the ignore list as it is now.")
    decision: Decision = Field(default_factory=Decision)

    @property
    def undecided(self) -> bool:
        return self.decision.status == "open" and not self.ignored

    def as_decided(self) -> Mistake:
        if self.decision.status != "accepted":
            return self.flag
        correction, kind = self.decision.correction, self.decision.type or self.flag.type
        # "Wrong character" describes the model's best suggestion, not whatever replaced it.
        holds = self.flag.from_rule or (correction in (None, *self.flag.suggestions[:1]))
        label: Label | None = self.flag.label if holds and kind == self.flag.type else None
        suggestions = () if correction is None else (correction,)
        return Mistake(self.flag.start, self.flag.end, kind, None, suggestions, label)


class Essay(BaseModel):
    """The stored record: any change but a field with a default needs a new format version."""

    name: str
    student: str
    path: str
    source: str | None = Field(default=None, description="The uploaded file that held it.")
    text: str | None = None
    reason: str | None = Field(default=None, description="Why it was not checked, if it was not.")
    unreadable: bool = False
    writer: str | None = None
    aliases: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()
    marks: list[Mark] = []
    finished: bool = Field(default=False, description="The teacher said that the review is done.")

    @classmethod
    def from_document(cls, document: Document, source: str | None) -> Essay:
        origin = origin_of(document)
        return cls(
            name=document.id,
            student=origin.student.name,
            path=str(origin.path),
            source=source,
            text=document.text,
            reason=None if document.checked else document.reason or "it has no text",
            unreadable=origin.unreadable,
            writer=origin.student.key,
            aliases=origin.student.aliases,
            columns=origin.columns,
            marks=[Mark(flag=mistake) for mistake in document.mistakes if document.checked],
        )

    @property
    def undecided(self) -> list[Mistake]:
        return [mark.flag for mark in self.marks if mark.undecided]

    @property
    def accepted(self) -> list[Mistake]:
        return [mark.as_decided() for mark in self.marks if mark.decision.status == "accepted"]

    @property
    def reviewed(self) -> bool:
        """Whether every place without an accepted mark may be taken as correct."""
        return self.finished and self.reason is None and not self.undecided

    @property
    def corrected_text(self) -> str:
        return corrected(self.text or "", self.accepted)

    @property
    def fully_corrected(self) -> bool:
        """Whether the corrected text mends every accepted mark."""
        accepted = sorted(self.accepted, key=lambda m: (m.start, m.end))
        overlapping = any(map(collide, accepted, accepted[1:]))
        return not overlapping and all(mistake.suggestions for mistake in accepted)

    def apply_ignore_list(self, ignore_list: IgnoreList) -> None:
        """It hides only undecided flags, which come back if their term leaves the list."""
        flags = [mark.flag for mark in self.marks if mark.decision.status == "open"]
        kept = set(ignore_list.without_ignored(self.text or "", flags))
        for mark in self.marks:
            mark.ignored = mark.decision.status == "open" and mark.flag not in kept

    def decide(self, index: int, decision: Decision) -> None:
        mark = self.marks[index]
        if decision.status == "accepted":
            mark.decision = self._made_consistent(mark.flag, decision)
        else:
            mark.decision = Decision(status=decision.status)
        if decision.status == "open":
            self.finished = False

    def add(self, start: int, end: int, kind: MistakeType, correction: str | None) -> None:
        if not 0 <= start <= end <= len(self._checked_text()):
            raise CgedError("A mark must lie within the text.")
        if kind != "E" and (kind == "M") != (start == end):
            raise CgedError("A missing word marks a gap, and every other type marks characters.")
        flag = Mistake(start, end, kind)
        decision = self._made_consistent(flag, Decision(status="accepted", correction=correction))
        self.marks.append(Mark(flag=flag, added=True, decision=decision))

    def finish(self, finished: bool) -> None:
        self._checked_text()
        if finished and self.undecided:
            raise CgedError("Accept or dismiss every flag before finishing the review.")
        self.finished = finished

    def for_reports(self, word_file: bytes | None = None) -> Document:
        """With the accepted marks, and the undecided flags, which still show their confidence."""
        return Document(
            self.name,
            self.text,
            (*self.accepted, *self.undecided),
            checked=self.reason is None,
            reason=self.reason,
            origin=Origin(
                Student(self.student, self.writer, self.aliases),
                PurePosixPath(self.path),
                word_file,
                self.unreadable,
            ),
        )

    def for_training(self, unit_id: str) -> Document | None:
        if not self.reviewed:
            return None
        # Training takes a correction as correct text, so a partial one must not be given.
        corrections = (self.corrected_text,) if self.fully_corrected else ()
        return Document(unit_id, self.text, tuple(self.accepted), corrections=corrections)

    def _checked_text(self) -> str:
        if self.text is None or self.reason is not None:
            raise CgedError("This essay was not checked, so it cannot be reviewed.")
        return self.text

    def _made_consistent(self, flag: Mistake, decision: Decision) -> Decision:
        """The accepting decision, with the type that its correction implies."""
        written = self._checked_text()[flag.start : flag.end]
        correction, kind = decision.correction, decision.type or flag.type
        if correction == written:
            raise CgedError("The correction is the same as the text that it replaces.")
        if flag.type == "E":
            kind = "E"
        elif not written:
            kind = "M"
        elif kind in ("M", "E"):
            raise CgedError("Characters can be marked only as R, S or W.")
        elif correction == "" or (correction is None and kind == "R"):
            kind, correction = "R", ""
        elif kind == "R":
            kind = "S"
        return Decision(status="accepted", correction=correction, type=kind)
