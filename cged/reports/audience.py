"""What a student may be shown. A teacher can weigh a doubtful mark, but a student believes it."""

from __future__ import annotations

from dataclasses import replace

from cged.annotation import Document


def for_student(document: Document, *, every_mark: bool = False) -> Document:
    """With its sure marks, or with every mark, and only the suggestions likely to help."""
    marks = (
        replace(mark, suggestions=mark.suggestions[: mark.likely_suggestions])
        for mark in document.mistakes
        if mark.sure or every_mark
    )
    return replace(document, mistakes=tuple(marks))
