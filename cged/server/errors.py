"""The refusals that have an HTTP status of their own, and the log of what nobody foresaw."""

from __future__ import annotations

import logging
import traceback

from cged.errors import CgedError
from cged.messages import Message

logger = logging.getLogger(__name__)


class GoneError(CgedError):
    def __init__(self) -> None:
        super().__init__(Message("gone"))


class ConflictError(CgedError):
    """What the request counted on is no longer so."""


class StorageError(CgedError):
    """The reviews cannot be written, as on a full disk."""


def log_failure(what: str, error: Exception) -> None:
    """The exception's message may quote an essay; its type and place cannot."""
    frames = reversed(traceback.extract_tb(error.__traceback__, limit=-6))
    place = " < ".join(f"{frame.filename}:{frame.lineno}" for frame in frames)
    logger.error("%s failed with %s at %s", what, type(error).__name__, place)
