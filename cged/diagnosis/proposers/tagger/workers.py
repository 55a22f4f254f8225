"""Threads that work ahead of their caller, who joins in when it would otherwise wait."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Self, TypeVar

from cged.errors import CgedError

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_THREADS_BY_DEFAULT = 8


def thread_count(asked: int | None) -> int:
    if asked is not None and asked < 1:
        raise CgedError("the number of threads must be at least 1")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return asked or min(usable or 1, _MOST_THREADS_BY_DEFAULT)


class Workers:
    """The caller is one of the `threads`, so its own work never competes for a core."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self._waiting: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._waiting.clear()
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(
        self, work: Callable[[Job], Result], jobs: Iterable[Job], *, urgent: bool = False
    ) -> Iterator[Result]:
        """It starts at once. Unless urgent, jobs are begun in order, after any earlier ones."""
        enqueue = self._waiting.appendleft if urgent else self._waiting.append
        futures: deque[Future[Result]] = deque()
        for job in jobs:
            futures.append(Future())
            enqueue((partial(work, job), futures[-1]))
            if self._pool:
                self._pool.submit(self._do_next)
        return (self._result(futures.popleft()) for _ in range(len(futures)))

    def _result(self, future: Future[Result]) -> Result:
        while not future.done() and self._do_next():
            pass
        return future.result()

    def _do_next(self) -> bool:
        try:
            work, future = self._waiting.popleft()
        except IndexError:
            return False
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
            # An interrupt should not wait its turn.
            if not isinstance(error, Exception):
                raise
        return True
