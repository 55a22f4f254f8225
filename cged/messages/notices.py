"""Telling the user how a file was read, where that stops nothing."""

from __future__ import annotations

import logging

from cged.messages.message import Message

NOTICES = logging.getLogger("cged.notices")
"""Each record's `msg` is a Message, so that a handler can say it in its own language."""


def notify(source: str, notice: Message, line: int | None = None) -> None:
    NOTICES.warning(notice.at(source, line))
