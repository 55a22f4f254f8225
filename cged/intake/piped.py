"""Standard input and other pipes, which give their bytes once, though readers look twice."""

from __future__ import annotations

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePosixPath
from typing import IO, Any

from cged.intake import limits
from cged.intake.recognising import is_text
from cged.intake.submission import Submission


@contextmanager
def as_file(stream: IO[bytes], name: PurePosixPath, source: str) -> Iterator[Submission]:
    """Long text is taken from the pipe only as a reader comes to it."""
    start = stream.read(limits.MB + 1)
    file = Submission.of_bytes(name, source, start)
    if len(start) <= limits.MB:
        yield file
        return
    with _scratch_file() as record:
        record.write(start)
        file = replace(file, open=lambda: io.BufferedReader(_Replay(stream, record, source)))
        yield file if is_text(file) else _whole(file)


def _scratch_file() -> IO[bytes]:
    """It has no name, so that no one else can open it and a killed run leaves nothing."""
    try:
        return tempfile.TemporaryFile()
    except OSError:
        return io.BytesIO()


def _whole(file: Submission) -> Submission:
    """Archives, Office files and PDFs are read from their end."""
    return Submission.of_bytes(file.name, file.source, file.data())


class _Replay(io.RawIOBase):
    """Reads what has been recorded, and then records more."""

    def __init__(self, stream: IO[bytes], record: IO[bytes], source: str) -> None:
        self._stream, self._record, self._source = stream, record, source
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._position == self._record.seek(0, os.SEEK_END):
            self._record.write(self._stream.read(min(len(buffer), limits.MB)))
        self._record.seek(self._position)
        block = self._record.read(len(buffer))
        self._position += len(block)
        if self._position > limits.FILE_BYTES:
            raise limits.too_large(self._source, limits.FILE_BYTES)
        buffer[: len(block)] = block
        return len(block)
