"""An assignment's students, within a transaction. One lasts as long as they have an essay."""

from __future__ import annotations

import hashlib
from sqlite3 import Connection

from cged.annotation import Student
from cged.messages import Message
from cged.server.errors import ConflictError, GoneError


def create(db: Connection, assignment: int, name: str) -> int:
    values = [assignment, name]
    return (
        db.execute("INSERT INTO students (assignment, name) VALUES (?, ?)", values).lastrowid or 0
    )


def find_or_create(db: Connection, assignment: int, found: Student) -> int:
    """A name alone may be a namesake's, so only intake's key makes two essays one student's."""
    if found.key is None:
        return create(db, assignment, found.name)
    key = hashlib.sha256(ascii((assignment, found.key, found.name)).encode()).hexdigest()
    for (student,) in db.execute("SELECT student FROM student_keys WHERE key = ?", [key]):
        return int(student)
    created = create(db, assignment, found.name)
    db.execute("INSERT INTO student_keys VALUES (?, ?)", [key, created])
    return created


def assignment_of(db: Connection, student: int) -> int:
    for (assignment,) in db.execute("SELECT assignment FROM students WHERE id = ?", [student]):
        return int(assignment)
    raise GoneError


def rename(db: Connection, student: int, name: str, was: str | None) -> None:
    assignment_of(db, student)
    (present,) = db.execute("SELECT name FROM students WHERE id = ?", [student]).fetchone()
    if was is not None and present not in (was, name):
        raise ConflictError(Message("renamed-elsewhere", name=present))
    db.execute("UPDATE students SET name = ? WHERE id = ?", [name, student])


def merge(db: Connection, student: int, into: int) -> None:
    if assignment_of(db, student) != assignment_of(db, into):
        raise GoneError
    for table in ("essays", "student_keys"):
        db.execute(f"UPDATE {table} SET student = ? WHERE student = ?", [into, student])
    drop_if_idle(db, student)


def drop_if_idle(db: Connection, student: int) -> None:
    if not db.execute("SELECT 1 FROM essays WHERE student = ?", [student]).fetchone():
        db.execute("DELETE FROM students WHERE id = ?", [student])
