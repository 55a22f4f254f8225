"""What the server needs from a diagnoser, and the limit on what it is asked to check."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Protocol

from cged.annotation import Document

MAX_CHARACTERS = 1_000_000


class Checker(Protocol):
    """The part of `Diagnoser` that the server uses, from several threads at once."""

    @property
    def name(self) -> str: ...

    @property
    def language(self) -> str: ...

    def remember(self) -> None: ...

    def forget(self) -> None: ...

    def diagnose_many(
        self,
        items: Iterable[str | Document],
        /,
        *,
        min_confidence: float | None = None,
        ignore: Iterable[str] = (),
    ) -> Iterator[Document]: ...
