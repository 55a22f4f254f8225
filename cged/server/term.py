"""Following a class's students from one assignment to the next, by their names."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from cged.intake.students import number_in, person_in
from cged.messages import Message
from cged.reports.term.progress import Occasion, Progress, Result, Term
from cged.server.errors import ConflictError
from cged.server.store.assignments import Assignment
from cged.server.store.rows import Filed
from cged.server.store.store import Store


class Member(NamedTuple):
    """One of a class's students."""

    name: str
    essays: list[Filed]
    unplaced: bool
    """Whether the name is nobody's, or is shared within an assignment."""


class Roll(NamedTuple):
    assignments: list[Assignment]
    members: list[Member]

    @classmethod
    def of(cls, store: Store, class_name: str) -> Roll:
        """Not while an essay waits, which would pass for one that was never handed in."""
        assignments = store.assignments_of(class_name)
        essays: list[Filed] = []
        for assignment in assignments:
            essays += (own := store.essays(assignment.id))
            if any(filed.essay.waiting for filed in own):
                raise ConflictError(Message("term-still-checking", assignment=assignment.name))
        return cls(assignments, _members(essays))

    def term(self) -> Term:
        return Term(
            [Occasion(assignment.name, assignment.date) for assignment in self.assignments],
            [Progress(member.name, self._results(member)) for member in self.members],
        )

    def _results(self, member: Member) -> list[Result | None]:
        checked = [filed for filed in member.essays if filed.essay.reason is None]
        groups = ([f for f in checked if f.assignment == each.id] for each in self.assignments)
        return [
            Result.of((f.for_reports() for f in own), reviewed=all(f.essay.reviewed for f in own))
            for own in groups
        ]


def _members(essays: Sequence[Filed]) -> list[Member]:
    students = {filed.student_id: filed for filed in essays}
    keys: dict[int, Hashable] = {key: person_in(filed.student) for key, filed in students.items()}

    def crowded() -> set[tuple[int, Hashable]]:
        seats = Counter((students[student].assignment, key) for student, key in keys.items())
        return {seat for seat, count in seats.items() if count > 1}

    # What else stands in their names may tell namesakes apart.
    namesakes = {key for _, key in crowded() if key}
    for student, filed in students.items():
        if keys[student] in namesakes:
            keys[student] = keys[student], number_in(filed.student) or filed.student.casefold()
    shared = crowded()
    doubtful = {None, *(key for _, key in shared)}
    groups: defaultdict[Hashable, list[Filed]] = defaultdict(list)
    for filed in essays:
        key = keys[filed.student_id]
        alone = key is None or (filed.assignment, key) in shared
        groups[filed.student_id if alone else key].append(filed)
    return [Member(_name(own), own, keys[own[0].student_id] in doubtful) for own in groups.values()]


def _name(essays: list[Filed]) -> str:
    """Without the week or the title that each file adds to it."""
    names = {filed.student for filed in essays}
    shortest = min(sorted(names), key=len)
    person = person_in(shortest) or shortest
    return person if len(names) > 1 and person in shortest else shortest
