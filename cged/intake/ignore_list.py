"""The names and terms that are never to be marked."""

from __future__ import annotations

import re
from pathlib import Path, PurePosixPath

from cged.errors import InputError, unreadable
from cged.formats.decoding import split_lines
from cged.intake import folders, recognising
from cged.messages import Message

_SEPARATOR = re.compile("[\t,;，；、]")


def read_terms(path: Path) -> list[str]:
    """One term a line, or several between commas. A line that starts with # is a comment."""
    file = folders.file_at(Path(path), PurePosixPath(Path(path).name), named=True)
    try:
        if not recognising.is_text(file):
            raise InputError(file.source, Message("terms-not-text"))
        text = file.text()
    except OSError as error:
        raise unreadable(file.source, error) from error
    lines = (line for line in split_lines(text) if not line.lstrip().startswith("#"))
    cells = (cell for line in lines for cell in _SEPARATOR.split(line))
    return list(dict.fromkeys(filter(None, (cell.strip(' \u3000\xa0\ufeff"') for cell in cells))))
