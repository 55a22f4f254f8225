"""Model-written sentences in the manner of learners, each with its correction."""

from __future__ import annotations

import re
from collections.abc import Iterator

from cged.annotation import Document
from cged.grammar.patterns import list_lines

_EDIT = re.compile(r"\{([^{}>]*)>([^{}>]*)\}")
_LISTS = ("beginners.txt", "intermediates.txt")


def written_pairs() -> Iterator[Document]:
    """A correct sentence has no correction."""
    for name in _LISTS:
        for number, line in enumerate(list_lines(name), 1):
            text, right = _EDIT.sub(r"\1", line), _EDIT.sub(r"\2", line)
            yield Document(f"{name}:{number}", text, corrections=(right,) * (text != right))
