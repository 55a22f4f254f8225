"""Whose essay a file is, from its path."""

from __future__ import annotations

import hashlib
import re
from pathlib import PurePosixPath

from cged.annotation import Student

_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
_NOBODYS_NAME = re.compile(
    r"(作文|作业|作業|文[档檔]|新建.*|未命名|essay|homework|document|untitled|index|onlinetext)"
    r"[\s\d_()（）-]*",
    re.IGNORECASE,
)


def key_of(*evidence: object) -> str:
    return hashlib.sha256(ascii(evidence).encode()).hexdigest()[:32]


def named_by(path: PurePosixPath) -> Student:
    for depth, part in reversed(list(enumerate(path.parts))):
        if moodle := _MOODLE.match(part):
            return Student(moodle[1], key_of(path.parts[:depth], moodle[0]))
    if _NOBODYS_NAME.fullmatch(path.stem) and path.parent.name:
        return Student(path.parent.name.removesuffix(".zip"))
    return Student(path.stem)
