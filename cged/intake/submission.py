"""A file on its way to a reader, and the Documents that readers make of it."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import IO, Literal, get_args

from cged.annotation import Column, Document, Origin
from cged.errors import CgedError, InputError
from cged.formats.decoding import decode, split_lines, stream_lines
from cged.intake import limits
from cged.intake.origin import one_step, writer_key

Layout = Literal["auto", "essay", "lines", "list"]
Found = Iterator[Document | InputError]
"""A reader yields the error of one bad row and goes on. It raises one that ends the file."""

EMPTY = "empty: nothing was submitted"
PICTURE = "a picture or scan, with no text to read; ask for the typed text"
HAND_BACK = "hand-back"
"""The folder that holds the marked copies, beside the class report."""

_MOODLE = re.compile(r"(.+?)_\d+_assignsubmission_")
_NOBODYS_NAME = re.compile(
    r"(作文|作业|作業|文[档檔]|新建.*|未命名|essay|homework|document|untitled|index|onlinetext)"
    r"[\s\d_()（）-]*",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"[。！？!?…]|[^\x00-\x7f]\.")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    column: str | None = None
    """The essays' column in a sheet, or key in JSON lines."""
    id_column: str | None = None
    layout: Layout = "auto"
    """A text file is one essay, one essay a line, or a list of ids and texts."""

    def __post_init__(self) -> None:
        if self.layout not in get_args(Layout):
            choices = ", ".join(get_args(Layout))
            raise CgedError(f"unknown layout {self.layout!r}: choose from {choices}")


class NotAnEssay(InputError):
    """A file that a folder may hold beside its essays, such as cged's earlier output."""


class UnsettledColumns(InputError):
    """A sheet that can be read once the user chooses among its columns."""

    columns: tuple[Column, ...] = ()


@dataclass(frozen=True, slots=True)
class Submission:
    name: PurePosixPath
    """Its id: the path from the folder that was given."""
    source: str
    """What messages call it."""
    open: Callable[[], AbstractContextManager[IO[bytes]]]
    allowance: limits.Allowance
    size: int = 0
    named: bool = False
    """Whether the user named it, rather than its folder or archive."""
    alone: bool = False
    """Whether it is the only input."""
    archives: int = 0
    """How many archives it lies inside."""

    @classmethod
    def of_bytes(cls, name: PurePosixPath, source: str, data: bytes) -> Submission:
        allowance = limits.Allowance(len(data))
        return cls(
            name, source, lambda: io.BytesIO(data), allowance, len(data), named=True, alone=True
        )

    def data(self, limit: int = limits.FILE_BYTES) -> bytes:
        if self.size > limit:
            raise limits.too_large(self.source, limit)
        with self.open() as stream:
            return limits.read_at_most(stream, limit, self.source)

    def text(self, limit: int = limits.FILE_BYTES) -> str:
        return decode(self.data(limit), self.source)

    @property
    def is_long(self) -> bool:
        """Whether `lines` is better than `text`: it then holds only a block at a time."""
        return self.size > limits.MB

    def lines(self) -> Iterator[str]:
        if self.is_long and self.size <= limits.FILE_BYTES:
            with self.open() as stream:
                yield from stream_lines(stream, self.source)
        else:
            yield from split_lines(self.text())

    @property
    def student(self) -> str:
        for part in reversed(self.name.parts):
            if moodle := _MOODLE.match(part):
                return moodle[1]
        if _NOBODYS_NAME.fullmatch(self.name.stem) and self.name.parent.name:
            return self.name.parent.name.removesuffix(".zip")
        return self.name.stem

    @property
    def writer(self) -> str | None:
        """Moodle numbers its students, and gives each a folder of files and one of typed text."""
        for depth, part in reversed(list(enumerate(self.name.parts))):
            if moodle := _MOODLE.match(part):
                return writer_key(self.name.parts[:depth], moodle[0])
        return None

    @property
    def path(self) -> PurePosixPath:
        folders = [re.sub(r"(?i)(?<=.)\.zip$", "", part) for part in self.name.parent.parts]
        return PurePosixPath(*folders, self.name.stem)

    def essay(
        self,
        text: str,
        *,
        pictures: bool = False,
        word_file: bytes | None = None,
        writer: str | None = None,
    ) -> Document:
        """The whole file as one essay."""
        origin = Origin(self.student, self.path, word_file, writer=self.writer or writer)
        if pictures and is_caption(text):
            return Document(str(self.name), None, checked=False, reason=PICTURE, origin=origin)
        reason = None if text.strip() else EMPTY
        return Document(str(self.name), text, checked=False, reason=reason, origin=origin)

    def entry(
        self,
        document: Document,
        student: str | None = None,
        *,
        writer: str | None = None,
        aliases: tuple[str, ...] = (),
    ) -> Document:
        """One of the file's many texts. Its copy belongs in a folder named after the file."""
        path = self.path / one_step(document.id)
        origin = Origin(student or document.id, path, writer=writer, aliases=aliases)
        return replace(document, origin=origin)

    def corpus(self, documents: Iterable[Document]) -> Iterator[Document]:
        for document in documents:
            if document.text is None and not self.named:
                raise NotAnEssay(self.source, "a list of mistakes, without their texts")
            yield self.entry(document)

    def unreadable(self, error: InputError) -> Document:
        columns = error.columns if isinstance(error, UnsettledColumns) else ()
        origin = Origin(
            self.student, self.path, unreadable=True, writer=self.writer, columns=columns
        )
        reason = error.cause if error.line is None else f"line {error.line}: {error.cause}"
        return Document(str(self.name), None, checked=False, reason=reason, origin=origin)


def is_caption(text: str) -> bool:
    """Whether the text beside a picture is only a name, a title or a scanner's stamp."""
    return len("".join(text.split())) < 50 and not _SENTENCE_END.search(text)
