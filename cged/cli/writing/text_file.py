"""Writing a text file that a later run can tell from a person's own."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO


@contextmanager
def stamped_text(draft: Path) -> Iterator[TextIO]:
    from cged.intake.own_output import stamp_time

    with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n") as file:
        yield file
    stamp_time(draft)
