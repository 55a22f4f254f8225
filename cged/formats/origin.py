"""What the readers learn of an essay beyond its text, for the reports and the page."""

from __future__ import annotations

import hashlib
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from cged.annotation import Document, Origin


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    key: str
    """What chooses it, as `column` or `id_column`."""


@dataclass(frozen=True, slots=True)
class FullOrigin(Origin):
    writer: str | None = None
    """Shared by essays that are surely one student's. A name alone may be a namesake's."""
    aliases: tuple[str, ...] = field(default=(), repr=False)
    """Whatever else in its row may name the student. It is only ever used for masking."""
    columns: tuple[Column, ...] = ()
    """The choices, for a sheet whose columns are ambiguous."""


def origin_of(document: Document) -> FullOrigin:
    """A document that came from no file is named by its id."""
    origin = document.origin
    if isinstance(origin, FullOrigin):
        return origin
    if origin is None:
        return FullOrigin(document.id, PurePosixPath(one_step(document.id)))
    return FullOrigin(origin.student, origin.path, origin.word_file, origin.unreadable)


def one_step(name: str) -> str:
    """A name as one part of a path."""
    return name.replace("/", "_").replace("\\", "_") if name.strip(".") else "_"


def writer_key(*evidence: object) -> str:
    return hashlib.sha256(ascii(evidence).encode()).hexdigest()[:32]
