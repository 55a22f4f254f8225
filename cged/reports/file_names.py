"""Names for the students' copies that are safe and distinct on Windows, macOS and Linux."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from pathlib import PurePosixPath

from cged.annotation import Document
from cged.intake.origin import origin_of

_FORBIDDEN = re.compile(r'[<>:"/\\|?*]|^[.~]|\.$')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)
_LONGEST_BYTES = 150


def safe_name(name: str) -> str:
    """One part of a path that every system accepts, and that none hides."""
    shown = "".join(c if c.isprintable() or c == "\u3000" else "_" for c in name)
    short = unicodedata.normalize("NFC", shown).encode()[:_LONGEST_BYTES].decode(errors="ignore")
    safe = _FORBIDDEN.sub("_", short.strip())
    return f"_{safe}" if not safe or _DEVICE.match(safe) else safe


class CopyNames:
    """Gives each document a relative path of its own, which mirrors where it came from."""

    def __init__(self, suffix: str) -> None:
        self._suffix = suffix
        self._folders: dict[tuple[PurePosixPath, str], PurePosixPath] = {}
        self._taken: set[str] = set()
        self._tries: Counter[str] = Counter()

    def claim(self, document: Document) -> PurePosixPath:
        *folders, name = origin_of(document).path.parts or (document.id,)
        parent = PurePosixPath()
        for folder in folders:
            if (parent, folder) not in self._folders:
                self._folders[parent, folder] = self._unused(parent, folder, "")
            parent = self._folders[parent, folder]
        return self._unused(parent, name, self._suffix)

    def _unused(self, parent: PurePosixPath, name: str, suffix: str) -> PurePosixPath:
        stem = safe_name(name)
        path = parent / f"{stem}{suffix}"
        wanted = _folded(path)
        while _folded(path) in self._taken:
            self._tries[wanted] += 1
            path = parent / f"{stem} ({self._tries[wanted] + 1}){suffix}"
        self._taken.add(_folded(path))
        return path


def _folded(path: PurePosixPath) -> str:
    # Windows compares names in upper case, and macOS case-folded and decomposed.
    return unicodedata.normalize("NFD", str(path).upper().casefold())
