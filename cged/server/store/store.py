"""The teacher's assignments, essays and ignore list."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from sqlite3 import Connection

from cged.diagnosis.ignoring import IgnoreList
from cged.errors import CgedError
from cged.server.review.essay import Essay
from cged.server.store.database import Database

Arrival = tuple[Essay, bytes | None]
"""An essay, and the Word file that it came in."""


class GoneError(CgedError):
    def __init__(self, what: str) -> None:
        super().__init__(f"There is no such {what}; it may have been deleted.")


class Store:
    def __init__(self, database: Database) -> None:
        self._transaction = database.transaction
        self.path: Path | None = database.path

    def assignments(self) -> dict[int, str]:
        """Their names by id, newest first."""
        with self._transaction() as db:
            return dict(db.execute("SELECT id, name FROM assignments ORDER BY id DESC"))

    def assignment_name(self, assignment: int) -> str:
        with self._transaction() as db:
            return _name_of(db, assignment)

    def create_assignment(self, name: str) -> int:
        with self._transaction() as db:
            return db.execute("INSERT INTO assignments (name) VALUES (?)", [name]).lastrowid or 0

    def rename_assignment(self, assignment: int, name: str) -> None:
        with self._transaction() as db:
            _name_of(db, assignment)
            db.execute("UPDATE assignments SET name = ? WHERE id = ?", [name, assignment])

    def essays(self, assignment: int) -> dict[int, Essay]:
        with self._transaction() as db:
            return _essays(db, "assignment", assignment)

    def essay(self, essay_id: int) -> Essay:
        with self._transaction() as db:
            return _essay(db, essay_id)

    def word_file(self, essay_id: int) -> bytes | None:
        with self._transaction() as db:
            rows = db.execute("SELECT content FROM word_files WHERE essay = ?", [essay_id])
            return next((content for (content,) in rows), None)

    def add(
        self, assignment: int, arrivals: Sequence[Arrival], replaces: Callable[[Essay], bool]
    ) -> dict[int, Essay]:
        """Add those that are not there yet, after removing the entries that `replaces` picks."""
        with self._transaction() as db:
            _name_of(db, assignment)
            present = _essays(db, "assignment", assignment)
            for essay_id in [key for key, essay in present.items() if replaces(essay)]:
                db.execute("DELETE FROM essays WHERE id = ?", [essay_id])
                del present[essay_id]
            contents = {(essay.source, essay.path, essay.text) for essay in present.values()}
            names = {essay.name for essay in present.values()}
            added, ignore_list = {}, IgnoreList(_terms(db))
            for essay, word_file in arrivals:
                if (essay.source, essay.path, essay.text) in contents:
                    continue
                essay.name = _unused(essay.name, names)
                names.add(essay.name)
                essay.apply_ignore_list(ignore_list)
                added[_insert(db, assignment, essay, word_file)] = essay
            return added

    def change(self, essay_id: int, edit: Callable[[Essay], None]) -> Essay:
        with self._transaction() as db:
            essay = _essay(db, essay_id)
            edit(essay)
            record = essay.model_dump_json()
            db.execute("UPDATE essays SET record = ? WHERE id = ?", [record, essay_id])
            return _essay(db, essay_id)

    def ignored_terms(self) -> list[str]:
        with self._transaction() as db:
            return _terms(db)

    def set_ignored_terms(self, terms: Iterable[str]) -> None:
        distinct = dict.fromkeys(filter(None, map(str.strip, terms)))
        with self._transaction() as db:
            db.execute("DELETE FROM ignored_terms")
            db.executemany("INSERT INTO ignored_terms VALUES (?)", ([term] for term in distinct))

    def delete_essay(self, essay_id: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM essays WHERE id = ?", [essay_id])

    def delete_assignment(self, assignment: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM assignments WHERE id = ?", [assignment])

    def delete_everything(self) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM assignments")
            db.execute("DELETE FROM ignored_terms")


def _name_of(db: Connection, assignment: int) -> str:
    for (name,) in db.execute("SELECT name FROM assignments WHERE id = ?", [assignment]):
        return str(name)
    raise GoneError("assignment")


def _terms(db: Connection) -> list[str]:
    return [term for (term,) in db.execute("SELECT term FROM ignored_terms ORDER BY rowid")]


def _essays(db: Connection, column: str, key: int) -> dict[int, Essay]:
    rows = db.execute(f"SELECT id, record FROM essays WHERE {column} = ? ORDER BY id", [key])
    essays = {essay_id: Essay.model_validate_json(record) for essay_id, record in rows}
    ignore_list = IgnoreList(_terms(db))
    for essay in essays.values():
        essay.apply_ignore_list(ignore_list)
    return essays


def _essay(db: Connection, essay_id: int) -> Essay:
    for essay in _essays(db, "id", essay_id).values():
        return essay
    raise GoneError("essay")


def _insert(db: Connection, assignment: int, essay: Essay, word_file: bytes | None) -> int:
    values = [assignment, essay.model_dump_json()]
    essay_id = db.execute("INSERT INTO essays (assignment, record) VALUES (?, ?)", values).lastrowid
    if word_file is not None:
        db.execute("INSERT INTO word_files VALUES (?, ?)", [essay_id, word_file])
    return essay_id or 0


def _unused(name: str, taken: set[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate
