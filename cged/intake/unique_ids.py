"""Numbering the repeats of an id, in a stream of any length."""

from __future__ import annotations

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from cged.annotation import Document


def with_unique_ids(documents: Iterable[Document]) -> Iterator[Document]:
    """The second `a` becomes `a (2)`."""
    repeats: Counter[str] = Counter()
    # A table takes a fraction of the memory of a set, and a corpus may have millions of ids.
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE ids (id BLOB PRIMARY KEY) WITHOUT ROWID")

        def claim(name: str) -> bool:
            row = [name.encode(errors="surrogatepass")]
            return seen.execute("INSERT OR IGNORE INTO ids VALUES (?)", row).rowcount > 0

        for document in documents:
            unique = document.id
            while not claim(unique):
                repeats[document.id] += 1
                unique = f"{document.id} ({repeats[document.id] + 1})"
            yield document if unique == document.id else replace(document, id=unique)
