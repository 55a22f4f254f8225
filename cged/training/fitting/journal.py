"""What a run tells its user: a progress bar, a line an epoch, and the JSONL log."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import track

from cged.atomic import write_text

LOG = "log.jsonl"
T = TypeVar("T")


class Journal:
    def __init__(self, folder: Path, *, writes: bool) -> None:
        self._path, self._writes = folder / LOG, writes
        self._console = Console(stderr=True, quiet=not writes, markup=False, highlight=False)
        self._last_logged = 0

    def rewind(self, steps_taken: int) -> None:
        """Forget what a killed run logged after its checkpoint, since that is done again."""
        if self._writes:
            lines = self._path.read_text("utf-8").splitlines() if self._path.exists() else []
            kept = [line for line in lines if 0 < _steps(line) <= steps_taken]
            self._last_logged = max(map(_steps, kept), default=0)
            write_text(self._path, "".join(f"{line}\n" for line in kept))

    def track(self, steps: Iterable[T], title: str, done: int, total: int) -> Iterator[T]:
        shown = self._writes and self._console.is_terminal
        yield from track(
            steps, title, total, done, console=self._console, transient=True, disable=not shown
        )

    def record(self, entry: dict[str, Any], summary: str) -> None:
        # A run resumed from an epoch's last step judges that epoch again.
        if self._writes and entry["steps"] > self._last_logged:
            with self._path.open("a", encoding="utf-8") as log:
                log.write(json.dumps(entry) + "\n")
        self._console.print(summary, soft_wrap=True)


def _steps(line: str) -> int:
    """0 for a line that a kill cut short."""
    try:
        return int(json.loads(line)["steps"])
    except (ValueError, KeyError, TypeError):
        return 0
