"""Corrected texts as plain text, or as rows with their ids."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import PurePosixPath

from cged.annotation import Document
from cged.formats.corrections import rows
from cged.formats.decoding import split_lines


def render(documents: Iterator[Document], layout: str | None) -> Iterator[str]:
    """As "text", "list" or "mucgec"; or, with no layout, as each text came."""
    first = list(islice(documents, 2))
    for document in chain(first, documents):
        correction = document.corrections[0]
        is_entry = document.origin is not None and not _is_whole_file(document)
        if layout == "mucgec":
            yield rows.render(document.id, document.text or "", correction)
        elif layout == "list" or (is_entry and not layout):
            yield rows.render(document.id, correction)
        elif is_entry:
            yield rows.render(correction)
        else:
            if document.origin and len(first) > 1 and not layout:
                yield rows.render(f"==> {document.id} <==")
            yield "\n".join(split_lines(correction)) + "\n"


def _is_whole_file(document: Document) -> bool:
    """Its id is then its path, where an entry's path lies one step below its file's."""
    name, path = PurePosixPath(document.id), document.origin and document.origin.path
    return bool(path and (name.stem, len(name.parts)) == (path.name, len(path.parts)))
