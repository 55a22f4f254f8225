"""Assignments' and classes' names, which must differ to the eye."""

from __future__ import annotations

import unicodedata
from sqlite3 import Connection


def unused_assignment_name(db: Connection, name: str, own_id: int = 0) -> str:
    others = db.execute("SELECT name FROM assignments WHERE id != ?", [own_id])
    taken = {_folded(other) for (other,) in others}
    candidate, number = name, 1
    while _folded(candidate) in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def class_name_as_known(db: Connection, name: str | None, own_id: int = 0) -> str | None:
    """As the other assignments of that class spell it."""
    known = db.execute("SELECT class FROM assignments WHERE id != ? AND class NOT NULL", [own_id])
    return name and next((other for (other,) in known if _folded(other) == _folded(name)), name)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
