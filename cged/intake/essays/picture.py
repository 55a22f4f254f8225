"""A photo or a scan, which is listed as not checked."""

from __future__ import annotations

from cged.intake.submission import Found, ReadOptions, Submission
from cged.messages import Message

START = rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyphei"


def read(file: Submission, options: ReadOptions) -> Found:
    yield file.unchecked(Message("picture"))
