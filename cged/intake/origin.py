"""Naming an essay and its writer, for the reports and the page."""

from __future__ import annotations

import hashlib
from pathlib import PurePosixPath

from cged.annotation import Document, Origin


def origin_of(document: Document) -> Origin:
    """A document that came from no file is named by its id."""
    return document.origin or Origin(document.id, PurePosixPath(one_step(document.id)))


def one_step(name: str) -> str:
    """A name as one part of a path."""
    return name.replace("/", "_").replace("\\", "_") if name.strip(".") else "_"


def writer_key(*evidence: object) -> str:
    return hashlib.sha256(ascii(evidence).encode()).hexdigest()[:32]
