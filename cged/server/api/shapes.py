"""What the review API takes and gives."""

from __future__ import annotations

from typing import Annotated

from fastapi import Path
from pydantic import BaseModel, Field, StringConstraints

from cged.annotation import MistakeType
from cged.reports.wording import labels
from cged.reports.wording.causes import cause
from cged.server.api.diagnosis import Terms, Text
from cged.server.review.essay import Correction, Essay, Mark
from cged.server.uploads import Receipt

Id = Annotated[int, Path(ge=0, lt=2**63)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)]


class Named(BaseModel):
    name: Name


class PastedText(Named):
    text: Text


class UnreadFile(Named):
    reason: Name


class NewMark(BaseModel):
    start: int
    end: int
    type: MistakeType
    correction: Correction = None


class Reviewed(BaseModel):
    reviewed: bool


class IgnoredTerms(BaseModel):
    terms: Terms


class SheetColumn(BaseModel):
    label: str
    key: str = Field(description="What to send as column or id_column.")


class EssaySummary(BaseModel):
    id: int
    name: str
    student: str
    path: str
    source: str | None = Field(description="The uploaded file that held it.")
    reason: str | None = Field(description="Why it was not checked, if it was not.")
    causes: dict[str, str] = Field(description="The reason, if there is one, by language.")
    columns: list[SheetColumn] = Field(description="The choices, for an ambiguous sheet.")
    undecided: int
    reviewed: bool


class NumberedMark(Mark):
    id: int
    kind: labels.Kind


class EssayDetail(EssaySummary):
    text: str | None
    marks: list[NumberedMark]
    corrected: str = Field(description="The text with the accepted corrections.")
    fully_corrected: bool = Field(description="Whether that mends every accepted mark.")


class AssignmentName(Named):
    id: int


class Assignment(AssignmentName):
    essays: list[EssaySummary]


class Added(BaseModel):
    added: list[EssaySummary]
    kept: int = Field(description="How many were there already, and keep their decisions.")
    notices: list[str] = Field(description="How the file was read.")


class About(BaseModel):
    version: str
    model: str
    language: str
    stored_in: str | None = Field(description="Null where the reviews are held only in memory.")
    max_upload_bytes: int
    kinds: dict[str, dict[labels.Kind, dict[str, str]]]


def summary(essay_id: int, essay: Essay) -> EssaySummary:
    return EssaySummary(
        id=essay_id,
        **essay.model_dump(include={"name", "student", "path", "source", "reason"}),
        causes={lang: cause(essay.for_reports(), lang) for lang in labels.KINDS if essay.reason},
        columns=[SheetColumn(label=column.label, key=column.key) for column in essay.columns],
        undecided=len(essay.undecided),
        reviewed=essay.reviewed,
    )


def detail(essay_id: int, essay: Essay) -> EssayDetail:
    return EssayDetail(
        **dict(summary(essay_id, essay)),
        text=essay.text,
        marks=[
            NumberedMark(id=index, kind=labels.kind(mark.as_decided()), **dict(mark))
            for index, mark in enumerate(essay.marks)
        ],
        corrected=essay.corrected_text,
        fully_corrected=essay.fully_corrected,
    )


def added(receipt: Receipt) -> Added:
    essays = [summary(*each) for each in receipt.added.items()]
    return Added(added=essays, kept=receipt.kept, notices=receipt.notices)
