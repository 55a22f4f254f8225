"""The decisions that habits are learnt from, within a transaction. They go with their essays.

The habits are kept beside them, so that reading an essay counts nothing. Whatever changes the
verdicts, or which essays are versions of each other, must `relearn` the places that it touches.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import add
from sqlite3 import Connection
from typing import NamedTuple

from cged.annotation import MistakeType
from cged.server.review.habits import Verdict, habit_from, verdicts_on
from cged.server.review.marks import Habit, Mark
from cged.server.review.places import Place

_CHARACTERS_AT_ONCE = 10_000


class Learnt(NamedTuple):
    place: Place
    habit: Habit
    times: int


class Verdicts:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def record(self, essay_id: int, text: str, changed: Iterable[Mark]) -> set[str]:
        """Returns the places to relearn."""
        touched = set()
        for mark in changed:
            owner, kind = (essay_id, mark.id), mark.decision.type
            touched |= self.places("essay = ? AND mark = ?", *owner)
            self._db.execute("DELETE FROM verdicts WHERE essay = ? AND mark = ?", owner)
            rows = [(*owner, _key(place), said, kind) for place, said in verdicts_on(mark, text)]
            self._db.executemany("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?)", rows)
            touched.update(row[2] for row in rows)
        return touched

    def places(self, condition: str, *values: int) -> set[str]:
        query = f"SELECT place FROM verdicts JOIN essays ON essays.id = essay WHERE {condition}"
        return {place for (place,) in self._db.execute(query, values)}

    @contextmanager
    def relearning(self, condition: str, *values: int) -> Iterator[None]:
        """Around deleting or regrouping the essays that meet the condition."""
        touched = self.places(condition, *values)
        yield
        self.relearn(touched)

    def relearn(self, places: Iterable[str]) -> None:
        for key in places:
            self._db.execute("DELETE FROM habits WHERE place = ?", [key])
            verdicts = self._count(key)
            if habit := habit_from(verdicts):
                times = verdicts["added" if habit == "propose" else "dismissed"]
                opening = _place(key).wording if habit == "propose" else None
                self._db.execute(
                    "INSERT INTO habits SELECT :key, :habit, :times, :opening, max(type)"
                    " FROM verdicts WHERE place = :key AND verdict = 'added'",
                    {"key": key, "habit": habit, "times": times, "opening": opening},
                )

    def at(self, place: Place) -> Habit | None:
        found = self._db.execute("SELECT habit FROM habits WHERE place = ?", [_key(place)])
        return next((habit for (habit,) in found), None)

    def corrections_for(self, text: str) -> dict[Place, MistakeType]:
        """Looked up by the text's pieces, so that the others cost nothing."""
        if not self._db.execute("SELECT 1 FROM habits WHERE opening NOT NULL").fetchone():
            return {}
        # A piece of three characters may open longer words; a shorter one must be all of them.
        query = """
            SELECT place, opening, habits.type FROM json_each(?) CROSS JOIN habits ON opening
            BETWEEN atom AND atom || CASE length(atom) WHEN 3 THEN char(0x10ffff) ELSE '' END
        """
        found = {row for pieces in _pieces(text) for row in self._db.execute(query, [pieces])}
        return {_place(key): kind for key, opening, kind in sorted(found) if opening in text}

    def learnt(self) -> list[Learnt]:
        query = "SELECT place, habit, times FROM habits ORDER BY habit DESC, place"
        return [Learnt(_place(key), *rest) for key, *rest in self._db.execute(query)]

    def forget(self, place: Place | None) -> None:
        """With None, everything. A mark that was ever accepted is still never silenced."""
        where, values = ("1", []) if place is None else ("place = ?", [_key(place)])
        self._db.execute(f"DELETE FROM verdicts WHERE verdict = 'dismissed' AND {where}", values)
        self._db.execute(f"UPDATE verdicts SET verdict = 'accepted' WHERE {where}", values)
        self._db.execute(f"DELETE FROM habits WHERE {where}", values)

    def _count(self, key: str) -> Counter[Verdict]:
        """Deciding a mark again in another version of its essay is not deciding it twice."""
        query = """
            SELECT verdict, sum(times) FROM (
                SELECT verdict, max(times) AS times FROM (
                    SELECT verdict, first_version, count(*) AS times
                    FROM verdicts JOIN essays ON essays.id = essay
                    WHERE place = ? AND verdict IN ('added', 'dismissed') GROUP BY verdict, essay
                ) GROUP BY verdict, first_version
            ) GROUP BY verdict
        """
        verdicts: Counter[Verdict] = Counter(dict(self._db.execute(query, [key]).fetchall()))
        # A common mistake is accepted all term, and once says as much as a hundred times.
        query = "SELECT EXISTS (SELECT 1 FROM verdicts WHERE place = ? AND verdict = 'accepted')"
        (verdicts["accepted"],) = self._db.execute(query, [key]).fetchone()
        return verdicts


def _pieces(text: str) -> Iterator[str]:
    """Its runs of one to three characters, as JSON lists of a size that memory can hold."""
    for start in range(0, len(text), _CHARACTERS_AT_ONCE):
        part = text[start : start + _CHARACTERS_AT_ONCE + 2]
        pairs = list(map(add, part, part[1:]))
        yield json.dumps([*{*part, *pairs, *map(add, pairs, part[2:])}], ensure_ascii=False)


def _key(place: Place) -> str:
    return json.dumps(place, ensure_ascii=False)


def _place(key: str) -> Place:
    return Place(*json.loads(key))
