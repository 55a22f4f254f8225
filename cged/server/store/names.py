"""Assignments' names, which must differ to the eye and as the names of downloads."""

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


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
