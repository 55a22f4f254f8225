"""From an uploaded file or a pasted text to diagnosed essays in the store."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath

from cged.annotation import Document
from cged.errors import InputError
from cged.intake.reading import ReadOptions, read_bytes
from cged.intake.submission import Submission
from cged.server.checker import MAX_CHARACTERS, Checker
from cged.server.notices import diverted_notices
from cged.server.review.essay import Essay
from cged.server.store.store import Store

MAX_ESSAYS_IN_FILE = 5_000
MAX_CHARACTERS_IN_FILE = 5_000_000


@dataclass
class Receipt:
    added: dict[int, Essay]
    kept: int
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Intake:
    checker: Checker
    store: Store

    def text(self, assignment: int, name: str, text: str) -> Receipt:
        return self._add(assignment, [Document(name, text, checked=False)], None)

    def unread(self, assignment: int, name: str, reason: str) -> Receipt:
        file = Submission.of_bytes(PurePosixPath(name), name, b"")
        return self._add(assignment, [file.unreadable(InputError(name, reason))], name)

    def file(
        self,
        assignment: int,
        name: str,
        data: bytes,
        options: ReadOptions,
        *,
        root: str = "",
        only: str | None = None,
    ) -> Receipt:
        """`root` is a folder to leave out of ids; `only` is the one sheet to take from a ZIP."""

        def within(path: PurePosixPath | str) -> bool:
            return only is None or PurePosixPath(path).is_relative_to(only)

        try:
            with diverted_notices() as notices:
                path = name.removeprefix(f"{root}/")
                found = read_bytes(path, data, options, named="/" not in name)
                wanted = (d for d in found if d.origin and within(d.origin.path))
                documents = _within_limits(name, wanted)
        except InputError as error:
            return self.unread(assignment, name, error.cause)
        receipt = self._add(assignment, documents, name, within)
        return replace(receipt, notices=notices if only is None else [])

    def _add(
        self,
        assignment: int,
        documents: Sequence[Document],
        source: str | None,
        within: Callable[[str], bool] = lambda path: True,
    ) -> Receipt:
        # The ignore list is applied on reading, so that a change to it needs no new diagnosis.
        arrivals = [
            (Essay.from_document(found, source), found.origin.word_file if found.origin else None)
            for found in self.checker.diagnose_many(documents)
        ]

        def is_earlier_failure(essay: Essay) -> bool:
            same_file = source is not None and essay.source == source
            return same_file and essay.reason is not None and within(essay.path)

        added = self.store.add(assignment, arrivals, is_earlier_failure)
        return Receipt(added, kept=len(arrivals) - len(added))


def _within_limits(name: str, documents: Iterable[Document]) -> list[Document]:
    kept: list[Document] = []
    characters = 0
    for document in documents:
        if len(document.text or "") > MAX_CHARACTERS:
            cause = f"longer than the page's limit of {MAX_CHARACTERS:,} characters"
            document = replace(document, text=None, reason=f"{cause}; use cged diagnose")
        kept.append(document)
        characters += len(document.text or "")
        if len(kept) > MAX_ESSAYS_IN_FILE or characters > MAX_CHARACTERS_IN_FILE:
            limit = f"{MAX_ESSAYS_IN_FILE:,} essays or {MAX_CHARACTERS_IN_FILE:,} characters"
            raise InputError(
                name, f"holds more than the page's limit of {limit}; use cged diagnose"
            )
    return kept
