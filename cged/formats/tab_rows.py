"""Tab-separated corpus rows that have been through a spreadsheet or a data frame."""

from __future__ import annotations

import re

_ALL_QUOTED = re.compile(r'"[^\t]*"(?:\t"[^\t]*")+')


def unquoted(line: str) -> str:
    """Remove quotation marks only if every field has them: corpora leave their own unescaped."""
    if not _ALL_QUOTED.fullmatch(line):
        return line
    return "\t".join(field[1:-1].replace('""', '"') for field in line.split("\t"))
