"""The SQLite file that holds the reviews: where it lives, its format, and its transactions."""

from __future__ import annotations

import logging
import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_data_path

from cged.errors import CgedError, InputError

logger = logging.getLogger(__name__)

FILE_NAME = "reviews.sqlite"
FORMAT_VERSION = 1

# AUTOINCREMENT: an open page must never find another essay under a deleted one's id.
_SCHEMA = f"""
PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS assignments (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS essays (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    assignment INTEGER NOT NULL REFERENCES assignments ON DELETE CASCADE,
    record TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS essays_by_assignment ON essays (assignment);
CREATE TABLE IF NOT EXISTS word_files (
    essay INTEGER PRIMARY KEY REFERENCES essays ON DELETE CASCADE,
    content BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS ignored_terms (term TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class StorageError(CgedError):
    """The reviews cannot be written, as on a full disk."""


class Database:
    """With no folder, it is held in memory and lasts as long as the process."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = None if folder is None else folder.resolve() / FILE_NAME
        self._lock = threading.Lock()
        try:
            if self.path is not None:
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.close(os.open(self.path, os.O_CREAT | os.O_RDWR, 0o600))
            self._connection = sqlite3.connect(
                self.path or ":memory:", isolation_level=None, check_same_thread=False
            )
            self._prepare()
        except (OSError, sqlite3.OperationalError) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"{folder}: reviews cannot be saved here: {cause}") from error
        except sqlite3.DatabaseError as error:
            advice = "move it away, or choose another folder with --data-dir"
            raise InputError(str(self.path), f"damaged ({error}): {advice}") from error

    def _prepare(self) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise InputError(
                str(self.path),
                f"these reviews have format version {version}, and this release of cged "
                f"reads up to {FORMAT_VERSION}: upgrade cged",
            )
        # Without secure_delete, a deleted essay would linger in the file's free pages.
        for setting in ("secure_delete = ON", "foreign_keys = ON", "temp_store = MEMORY"):
            self._connection.execute(f"PRAGMA {setting}")
        if version == 0:
            self._connection.executescript(_SCHEMA)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """One at a time, among threads and among servers that share the folder."""
        try:
            with self._lock, self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                yield self._connection
        except sqlite3.OperationalError as error:
            raise StorageError(f"Nothing was saved in {self.path}: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()


def open_database(folder: Path | None) -> Database:
    """In the folder given, else in the user's data folder, or in memory if that is read-only."""
    if folder is not None:
        return Database(folder)
    try:
        return Database(user_data_path("cged", appauthor=False))
    except StorageError as error:
        logger.warning("%s. They last until cged stops; --data-dir names another folder.", error)
        return Database()
