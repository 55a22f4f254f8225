"""The standard streams: their encoding, and the notices and errors written on them."""

from __future__ import annotations

import io
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from cged.messages import Message
from cged.reports.quoting.printable import one_line


def use_utf8() -> None:
    """Write UTF-8 whatever the locale says, since most code pages cannot hold Chinese."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def tell(message: str) -> None:
    """Write one harmless line on standard error."""
    print(one_line(message), file=sys.stderr, flush=True)


class _Notices(logging.Handler):
    lang = "en"

    # Not a StreamHandler: a progress bar swaps sys.stderr to keep notices above itself.
    def emit(self, record: logging.LogRecord) -> None:
        message = record.msg
        text = message.say(self.lang, "terminal") if isinstance(message, Message) else None
        level = "error" if record.levelno >= logging.ERROR else "note"
        tell(f"{level}: {text or record.getMessage()}")


_NOTICES = _Notices(logging.WARNING)


def say_notices_in(lang: str) -> None:
    _NOTICES.lang = lang


@contextmanager
def showing_notices() -> Iterator[None]:
    say_notices_in("en")
    logging.getLogger().addHandler(_NOTICES)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(_NOTICES)
