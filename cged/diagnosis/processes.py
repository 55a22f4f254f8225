"""Sharing work that holds Python's lock with further processes.

Unlike those of `multiprocessing`, they never import the user's script, print nothing at Ctrl+C,
and end with their parent. Whatever one of them fails to do is done in the parent.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Generic, TypeVar

from cged.text.caches import register

Job = TypeVar("Job")
Result = TypeVar("Result")

_IDLE_SECONDS = 30
_SERVE = f"from {__name__} import serve; serve()"
_GONE = (OSError, EOFError, ValueError, pickle.UnpicklingError)


class _Child:
    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
        )
        self.end = weakref.finalize(self, _end, self._process, os.getpid())

    @property
    def lives(self) -> bool:
        return self._process.poll() is None

    def ask(self, question: object) -> Any:
        assert self._process.stdin and self._process.stdout
        pickle.dump(question, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)


def _end(process: subprocess.Popen[bytes], parent: int) -> None:
    if os.getpid() == parent:
        with suppress(OSError), process:
            process.kill()


class Processes(Generic[Job, Result]):
    """Each child calls `set_up`, and gives its jobs to the function that this returns."""

    def __init__(self, set_up: Callable[[], Callable[[Job], Result]], count: int) -> None:
        self._set_up, self._count, self._lock = set_up, count, threading.Lock()
        self._children: list[_Child] = []
        self._idle: deque[_Child] = deque()
        self._parent = os.getpid()
        register(self)

    def start(self) -> None:
        """It returns at once. A child takes no job until it is ready."""
        with self._lock, suppress(OSError):
            self._children = [child for child in self._children if child.lives]
            while len(self._children) < self._count and os.getpid() == self._parent:
                self._children.append(child := _Child())
                threading.Thread(target=self._prepare, args=[child], daemon=True).start()

    def _prepare(self, child: _Child) -> None:
        with suppress(*_GONE):
            child.ask(self._set_up)
            self._idle.append(child)

    def run(self, job: Job, here: Callable[[Job], Result]) -> Result:
        """In an idle child, or else in this thread."""
        # A forked copy of the parent would read the parent's answers.
        if os.getpid() == self._parent:
            with suppress(IndexError, *_GONE):
                result: Result = (child := self._idle.pop()).ask(job)
                self._idle.append(child)
                return result
        return here(job)

    def cache_clear(self) -> None:
        """The children's caches hold parts of essays too."""
        with self._lock:
            while self._children:
                self._children.pop().end()


def in_order(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> Iterator[Result]:
    """At most twice as many jobs as threads are read and not yet answered."""
    pool, pending = ThreadPoolExecutor(threads), deque[Future[Result]]()
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) == 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def serve() -> None:
    questions, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    # Jobs make many objects and hardly a cycle.
    gc.set_threshold(50_000)
    work, answer = pickle.load(questions)(), None
    while True:
        pickle.dump(answer, answers)
        answers.flush()
        idle = threading.Timer(_IDLE_SECONDS, os._exit, [0])
        idle.daemon = True
        idle.start()
        job = pickle.load(questions)
        idle.cancel()
        answer = work(job)
