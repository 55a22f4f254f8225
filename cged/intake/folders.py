"""The files in a folder, and which of them nobody handed in."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from cged.errors import InputError, unreadable
from cged.formats.decoding import decode
from cged.intake import limits
from cged.intake.submission import Submission
from cged.messages import Message

_SYSTEM_FILES = {"__macosx", "thumbs.db", "desktop.ini", "icon\r", "$recycle.bin"}


def is_clutter(name: str) -> bool:
    """Hidden files, Office's lock and temporary files, and what file managers leave."""
    return name.lower().startswith((".", "~$", "~wr")) or name.lower() in _SYSTEM_FILES


def natural_order(name: str) -> list[str]:
    """A sort key that puts essay-2 before essay-10."""
    return [re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold()), name]


def safe_path(name: str) -> PurePosixPath | None:
    """A path from an archive or an upload, made relative. None for clutter."""
    parts = [part for part in re.split(r"[/\\]", name) if part.strip(".")]
    return PurePosixPath(*parts) if parts and not any(map(is_clutter, parts)) else None


def decode_names(names: list[bytes]) -> list[str]:
    joined = b"\n".join(name.replace(b"\n", b" ") for name in names)
    try:
        decoded = decode(joined, "file names").split("\n")
    except InputError:
        decoded = []
    return decoded if len(decoded) == len(names) else [name.decode("cp437") for name in names]


def readable_name(name: str) -> str:
    """A name that was unpacked in another encoding than the system's arrives with surrogates."""
    return decode_names([os.fsencode(name)])[0] if re.search("[\udc80-\udcff]", name) else name


def file_at(path: Path, name: PurePosixPath, *, named: bool = False) -> Submission:
    try:
        size = path.stat().st_size
    except OSError:
        size = 0  # Opening it will say why.
    source = readable_name(str(path))
    allowance = limits.Allowance(size)
    return Submission(name, source, lambda: path.open("rb"), allowance, size, named)


def walk(folder: Path, exclude: Collection[Path] = ()) -> Iterator[Submission]:
    """Every file under `folder` but those at or under the resolved paths in `exclude`."""
    visited: set[Path] = set()

    def inside(place: Path, name: PurePosixPath) -> Iterator[Submission]:
        visited.add(Path(os.path.realpath(place)))
        try:
            children = sorted((child.name for child in place.iterdir()), key=natural_order)
        except OSError as error:
            yield _refused(place, name, unreadable(place, error).cause)
            return
        for child in children:
            path, child_name = place / child, name / readable_name(child)
            real = Path(os.path.realpath(path))
            if is_clutter(child) or real in exclude or real in visited:
                continue
            # Unlike Path's methods, these never raise.
            if not os.path.isdir(path):  # noqa: PTH112
                if os.path.isfile(path) or not os.path.exists(path):  # noqa: PTH110, PTH113
                    yield file_at(path, child_name)
            elif len(child_name.parts) > limits.FOLDER_DEPTH:
                cause = Message("folders-too-deep", limit=limits.FOLDER_DEPTH)
                yield _refused(path, child_name, cause)
            else:
                yield from inside(path, child_name)

    return inside(folder, PurePosixPath())


def _refused(path: Path, name: PurePosixPath, cause: Message) -> Submission:
    source = readable_name(str(path))

    def refuse() -> IO[bytes]:
        raise InputError(source, cause)

    own_name = name if name.name else PurePosixPath(readable_name(path.resolve().name))
    return Submission(own_name, source, refuse, limits.Allowance(0))
