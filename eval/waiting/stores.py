"""Reviewing in a store that holds a week's essays, and in one that holds years of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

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


def _fill(
    folder: Path, diagnosed: Sequence[Document], review: Callable[[Essay], None], size: int
) -> None:
    """In memory, since nobody waits for this. The essays recur, and so teach many habits."""
    finished = (Essay.from_document(d).model_copy(update={"finished": True}) for d in diagnosed)
    records = cycle([essay.model_dump_json() for essay in finished])
    with closing(Database()) as database:
        store = Store(database)
        for week in range(size // _FEW):
            arrivals = [Arrival(Essay.model_validate_json(r)) for r in islice(records, _FEW)]
            assignment = store.create_assignment(f"Week {week}")
            added, _ = store.add(assignment, Upload(arrivals))
            store.change_many(assignment, {filed.id: review for filed in added})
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
                    if (essay := server.call("GET", path))["marks"]:
                        times["Saving a decision", size].append(
                            seconds(server.decide, essay, status)
                        )
    for title in ("Opening an essay", "Saving a decision"):
        few, many = (median(times[title, size]) for size in (_FEW, _MANY))
        yield [title, shown(few), shown(many), f"**{many / few:.2f}**"]
    yield ["Habits learnt", *habits, ""]
