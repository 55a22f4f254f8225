"""Where an essay's copy belongs, for the reports and the page."""

from __future__ import annotations

from pathlib import PurePosixPath

from cged.annotation import Document, Origin


def origin_of(document: Document) -> Origin:
    return document.origin or Origin(document.student, PurePosixPath(one_step(document.id)))


def one_step(name: str) -> str:
    """A name as one part of a path."""
    return name.replace("/", "_").replace("\\", "_") if name.strip(".") else "_"
