"""Hashes by which an arriving essay finds its like, without reading the others."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from pathlib import PurePosixPath
from sqlite3 import Connection

from cged.server.review.essay import Essay

_CLAUSE = re.compile(r"\w{5,}")
_MOST_CLAUSES = 200
_MOST_ESSAYS_FOR_A_CLAUSE = 3
"""A whole class may copy a clause from the question."""


class Traits:
    """Those of one assignment, within a transaction."""

    def __init__(self, db: Connection, assignment: int) -> None:
        self._db, self._assignment = db, assignment

    def record(self, essay_id: int, essay: Essay) -> None:
        traits = [_content(essay), _author(essay), *_clauses(essay)]
        traits.append(
            _text(essay) if essay.failure is None else ("failed", essay.source, essay.digest)
        )
        rows = [(self._hash(trait), essay_id) for trait in traits]
        self._db.executemany("INSERT OR IGNORE INTO traits VALUES (?, ?)", rows)

    def identical(self, essay: Essay) -> list[int]:
        """The essays with this text, from this place in a file of this name."""
        return self._holders(_content(essay), -1)

    def failures(self, source: str, digest: str) -> list[int]:
        """What was not checked in that very file."""
        return self._holders(("failed", source, digest), -1)

    def likest(self, essay: Essay) -> int | None:
        """An essay of which this may be a version: by its student and title, or by its words."""
        same_text = (
            self._holders(_text(essay), _MOST_ESSAYS_FOR_A_CLAUSE) if essay.failure is None else []
        )
        same_author = self._holders(_author(essay), _MOST_ESSAYS_FOR_A_CLAUSE)
        clauses = _clauses(essay)
        shared: Counter[int] = Counter()
        for clause in clauses:
            for holder in self._holders(clause, _MOST_ESSAYS_FOR_A_CLAUSE):
                shared[holder] += len(clause[1])
        half = sum(len(words) for _, words in clauses) / 2
        same_words = same_text + [key for key, length in shared.most_common() if length >= half]
        both = [key for key in same_words if key in same_author]
        return next(iter(both + same_words + same_author), None)

    def _holders(self, trait: object, limit: int) -> list[int]:
        query = "SELECT essay FROM traits WHERE hash = ? ORDER BY essay DESC LIMIT ?"
        return [essay for (essay,) in self._db.execute(query, [self._hash(trait), limit])]

    def _hash(self, trait: object) -> int:
        digest = hashlib.blake2b(ascii((self._assignment, trait)).encode(), digest_size=8)
        return int.from_bytes(digest.digest(), signed=True)


def _content(essay: Essay) -> object:
    return "content", essay.source, essay.path, essay.text


def _author(essay: Essay) -> object:
    return "author", essay.student.name, PurePosixPath(essay.path).name


def _text(essay: Essay) -> object:
    return "text", _without_spaces(essay)


def _clauses(essay: Essay) -> list[tuple[str, str]]:
    found = dict.fromkeys(_CLAUSE.findall(_without_spaces(essay))) if essay.failure is None else {}
    return [("clause", clause) for clause in found][:_MOST_CLAUSES]


def _without_spaces(essay: Essay) -> str:
    return "".join((essay.text or "").split())
