"""Errors whose messages are written for the user: the command line shows no traceback for them."""

from __future__ import annotations

from os import PathLike


class CgedError(Exception):
    """Something that the user can put right."""


class InputError(CgedError):
    """A file, or one of its lines, cannot be read."""

    def __init__(self, source: str | PathLike[str], cause: str, line: int | None = None) -> None:
        super().__init__(source, cause, line)
        self.source, self.cause, self.line = str(source), cause, line

    def __str__(self) -> str:
        place = self.source if self.line is None else f"{self.source}:{self.line}"
        return f"{place}: {self.cause}"
