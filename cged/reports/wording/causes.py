"""Why an essay was not checked, in the report's language."""

from __future__ import annotations

from cged.annotation import Document
from cged.messages import Interface, Message


def cause(document: Document, lang: str, interface: Interface | None = None) -> str:
    return (document.cause or Message("not-diagnosed")).say(lang, interface)
