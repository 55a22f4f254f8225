"""An assignment's students, within a transaction. One lasts as long as they have an essay."""

from __future__ import annotations

import hashlib
from sqlite3 import Connection

from cged.annotation import Student
from cged.intake.students import person_in
from cged.messages import Message
from cged.server.errors import ConflictError, GoneError


def create(db: Connection, assignment: int, name: str) -> int:
    values = [assignment, name]
    return (
        db.execute("INSERT INTO students (assignment, name) VALUES (?, ?)", values).lastrowid or 0
    )


def find_or_create(db: Connection, assignment: int, found: Student) -> int:
    """A name alone may be a namesake's, so only intake's key makes two essays one student's."""
    key = hashlib.sha256(ascii((assignment, found.key, found.name)).encode()).hexdigest()
    for (student,) in db.execute("SELECT student FROM student_keys WHERE key = ?", [key]):
        return int(student)
    created = create(db, assignment, found.name)
    if found.key is not None:
        db.execute("INSERT INTO student_keys VALUES (?, ?)", [key, created])
    name_as_in_class(db, created)
    return created


def name_as_in_class(db: Connection, student: int) -> None:
    """Rename them as the teacher has elsewhere in the class, if that leaves no doubt."""
    query = "SELECT assignment, class FROM students JOIN assignments ON assignments.id = assignment"
    assignment, class_name = db.execute(f"{query} WHERE students.id = ?", [student]).fetchone()
    if class_name is None:
        return
    person = person_in(_name_of(db, student))
    classmates = (
        "SELECT DISTINCT name FROM students"
        " WHERE assignment IN (SELECT id FROM assignments WHERE class = ? AND id != ?)"
    )
    renamed = f"{classmates} AND id IN (SELECT student FROM former_names WHERE person = ?)"
    names = [name for (name,) in db.execute(renamed, [class_name, assignment, person])]
    if len(names) == 1:
        others = db.execute(classmates, [class_name, assignment])
        # Where somebody still has the old name, a file had only been given the wrong one.
        if not any(person_in(other) == person for (other,) in others):
            rename(db, student, names[0], None)


def _name_of(db: Connection, student: int) -> str:
    return str(db.execute("SELECT name FROM students WHERE id = ?", [student]).fetchone()[0])


def _remember_name(db: Connection, student: int) -> None:
    if person := person_in(_name_of(db, student)):
        db.execute("INSERT INTO former_names VALUES (?, ?)", [person, student])


def assignment_of(db: Connection, student: int) -> int:
    for (assignment,) in db.execute("SELECT assignment FROM students WHERE id = ?", [student]):
        return int(assignment)
    raise GoneError


def rename(db: Connection, student: int, name: str, was: str | None) -> None:
    assignment_of(db, student)
    present = _name_of(db, student)
    if was is not None and present not in (was, name):
        raise ConflictError(Message("renamed-elsewhere", name=present))
    _remember_name(db, student)
    db.execute("UPDATE students SET name = ? WHERE id = ?", [name, student])


def merge(db: Connection, student: int, into: int) -> None:
    if assignment_of(db, student) != assignment_of(db, into):
        raise GoneError
    _remember_name(db, student)
    for table in ("essays", "student_keys", "former_names"):
        db.execute(f"UPDATE {table} SET student = ? WHERE student = ?", [into, student])
    drop_if_idle(db, student)


def drop_if_idle(db: Connection, student: int) -> None:
    if not db.execute("SELECT 1 FROM essays WHERE student = ?", [student]).fetchone():
        db.execute("DELETE FROM students WHERE id = ?", [student])
