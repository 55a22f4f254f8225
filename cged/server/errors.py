"""The refusals that have an HTTP status of their own."""

from __future__ import annotations

from cged.errors import CgedError
from cged.messages import Message


class GoneError(CgedError):
    def __init__(self) -> None:
        super().__init__(Message("gone"))


class ConflictError(CgedError):
    """What the request counted on is no longer so."""


class StorageError(CgedError):
    """The reviews cannot be written, as on a full disk."""
