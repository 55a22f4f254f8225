"""Reviewing in a store that holds a week's essays, and in one that holds years of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

from cged.annotation import Document, Mistake
from cged.errors import CgedError
from cged.server.review.essay import Essay
from cged.server.review.marks import Decision
from cged.server.store.arrivals import Arrival, Upload
from cged.server.store.database import FILE_NAME, Database
from cged.server.store.store import Store
from eval.waiting.page import Server
from eval.waiting.timing import seconds, shown

_FEW, _MANY = 50, 5000
HEADER = ["Essays stored", f"{_FEW}", f"{_MANY:,}", "Ratio"]


def _review(annotated: Mapping[str, list[Mistake]], essay: Essay) -> None:
    """As the annotators would: accept the marks that are theirs, and add those that are missing."""
    missing = {(mistake.start, mistake.end): mistake for mistake in annotated[essay.text]}
    for mark in essay.marks:
        is_right = missing.pop((mark.flag.start, mark.flag.end), None)
        status = "accepted" if is_right else "dismissed"
        essay.decide(mark.id, Decision(status=status, correction=mark.fix))
    for mistake in missing.values():
        decision = Decision(status="accepted", correction=next(iter(mistake.suggestions), None))
        # A few annotations lie outside their text, or change nothing.
        with suppress(CgedError):
            essay.add(Mistake(mistake.start, mistake.end, mistake.type), decision)
    essay.finished = True


def _fill(
    folder: Path, diagnosed: Sequence[Document], review: Callable[[Essay], None], size: int
) -> None:
    """In memory, since nobody waits for this. The essays recur, and so teach many habits."""
    records = cycle([Essay.from_document(document).model_dump_json() for document in diagnosed])
    with closing(Database()) as database:
        store, weeks = Store(database), {}
        for week in range(size // _FEW):
            arrivals = [Arrival(Essay.model_validate_json(r)) for r in islice(records, _FEW)]
            assignment = store.create_assignment(f"Week {week}")
            weeks[assignment] = [filed.id for filed in store.add(assignment, Upload(arrivals))[0]]
        # Week by week, so that what is proposed wrongly is dismissed, and unlearnt.
        for assignment, essays in weeks.items():
            store.change_many(assignment, dict.fromkeys(essays, review))
        store.change_ignored_terms((f"学生{number}" for number in range(size // 10)), [])
        folder.mkdir()
        with database.transaction() as db:
            (folder / FILE_NAME).write_bytes(db.serialize())


def rows(
    diagnosed: Sequence[Document],
    annotated: Mapping[str, list[Mistake]],
    probes: Sequence[str],
    scratch: Path,
) -> Iterator[list[str]]:
    """The two servers take turns with the same new essays."""
    times: defaultdict[tuple[str, int], list[float]] = defaultdict(list)
    marks: defaultdict[int, list[int]] = defaultdict(list)
    with ExitStack() as running:
        servers, keys, habits = {}, {}, []
        for size in (_FEW, _MANY):
            _fill(folder := scratch / f"store-{size}", diagnosed, partial(_review, annotated), size)
            server = servers[size] = running.enter_context(Server("fast", folder))
            path, essays = server.send({f"{n}.txt": text.encode() for n, text in enumerate(probes)})
            list(server.looks(path, essays))
            habits.append(f"{len(server.call('GET', '/api/habits')):,}")
            keys[size] = [essay["id"] for essay in essays]
        for status in ("accepted", "dismissed", "open") * 2:
            for index in range(len(probes)):
                for size, server in servers.items():
                    path = f"/api/essays/{keys[size][index]}"
                    times["Opening an essay", size].append(seconds(server.call, "GET", path))
                    essay = server.call("GET", path)
                    marks[size].append(len(essay["marks"]))
                    if essay["marks"]:
                        times["Saving a decision", size].append(
                            seconds(server.decide, essay, status)
                        )
    for title in ("Opening an essay", "Saving a decision"):
        few, many = (median(times[title, size]) for size in (_FEW, _MANY))
        yield [title, shown(few), shown(many), f"**{many / few:.2f}**"]
    yield ["Habits learnt", *habits, ""]
    yield ["Marks in an essay, with those proposed", *(f"{mean(marks[n]):.1f}" for n in marks), ""]
