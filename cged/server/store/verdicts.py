"""The decisions that habits are learnt from, within a transaction. They go with their essays."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from sqlite3 import Connection
from typing import NamedTuple

from cged.annotation import MistakeType
from cged.server.review.habits import TIMES_TO_LEARN, Verdict, habit_from, verdicts_on
from cged.server.review.marks import Habit, Mark
from cged.server.review.places import Place


class Learnt(NamedTuple):
    place: Place
    habit: Habit
    times: int


class Verdicts:
    def __init__(self, db: Connection) -> None:
        self._db = db

    def record(self, essay_id: int, text: str, changed: Iterable[Mark]) -> None:
        for mark in changed:
            owner, kind = (essay_id, mark.id), mark.decision.type
            self._db.execute("DELETE FROM verdicts WHERE essay = ? AND mark = ?", owner)
            rows = [(*owner, _key(place), said, kind) for place, said in verdicts_on(mark, text)]
            self._db.executemany("INSERT INTO verdicts VALUES (?, ?, ?, ?, ?)", rows)

    def at(self, place: Place) -> Habit | None:
        # A common mistake is accepted all term, and need not be counted at each reading.
        query = "SELECT 1 FROM verdicts WHERE verdict IN ('dismissed', 'added') AND place = ?"
        if self._db.execute(query, [_key(place)]).fetchone() is None:
            return None
        return habit_from(self._count(place))

    @cached_property
    def corrections(self) -> dict[Place, MistakeType]:
        return {
            place: kind for place, kind in self._repeated("added") if self.at(place) == "propose"
        }

    def learnt(self) -> list[Learnt]:
        habits: dict[Verdict, Habit] = {"dismissed": "silence", "added": "propose"}
        return [
            Learnt(place, habit, self._count(place)[verdict])
            for verdict, habit in habits.items()
            for place, _ in self._repeated(verdict)
            if self.at(place) == habit
        ]

    def forget(self, place: Place | None) -> None:
        """With None, everything. A mark that was ever accepted is still never silenced."""
        where, values = ("1", []) if place is None else ("place = ?", [_key(place)])
        self._db.execute(f"DELETE FROM verdicts WHERE verdict = 'dismissed' AND {where}", values)
        self._db.execute(f"UPDATE verdicts SET verdict = 'accepted' WHERE {where}", values)

    def _count(self, place: Place) -> Counter[Verdict]:
        """Deciding a mark again in another version of its essay is not deciding it twice."""
        query = """
            SELECT verdict, sum(times) FROM (
                SELECT verdict, max(times) AS times FROM (
                    SELECT verdict, first_version, count(*) AS times
                    FROM verdicts JOIN essays ON essays.id = essay
                    WHERE place = ? GROUP BY verdict, essay
                ) GROUP BY verdict, first_version
            ) GROUP BY verdict
        """
        return Counter(dict(self._db.execute(query, [_key(place)]).fetchall()))

    def _repeated(self, verdict: Verdict) -> list[tuple[Place, MistakeType]]:
        query = (
            "SELECT place, max(type) FROM verdicts WHERE verdict = ?"
            " GROUP BY place HAVING count(*) >= ?"
        )
        found = self._db.execute(query, [verdict, TIMES_TO_LEARN])
        return [(Place(*json.loads(place)), kind) for place, kind in found]


def _key(place: Place) -> str:
    return json.dumps(place, ensure_ascii=False)
