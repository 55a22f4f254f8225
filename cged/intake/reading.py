"""From whatever the user names or uploads to Documents, one at a time."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path, PurePosixPath

from cged.annotation import Document
from cged.errors import InputError, unreadable
from cged.intake import folders, own_output, piped
from cged.intake.recognising import reader_for
from cged.intake.submission import Found, Layout, NotAnEssay, ReadOptions, Submission
from cged.intake.unique_ids import with_unique_ids
from cged.messages import Message, notify

__all__ = ["Layout", "ReadOptions", "read", "read_bytes", "read_inputs"]


_STANDARD_INPUT = "-"


def read(
    path: str | os.PathLike[str],
    *,
    column: str | None = None,
    id_column: str | None = None,
    layout: Layout = "auto",
) -> Iterator[Document]:
    """The Documents in a file or folder; those of a corpus or a results file have their mistakes.

    Raises InputError if the named file cannot be read. One inside a folder or an archive comes
    as an unchecked Document with a `reason`.
    """
    options = ReadOptions(column, id_column, layout)
    if os.fspath(path) != _STANDARD_INPUT and not os.path.lexists(path):
        raise InputError(path, Message("no-such-file"))
    files = _submissions([path], exclude=())
    return with_unique_ids(d for file in files for d in _documents(file, options, file.named))


def read_inputs(
    paths: Iterable[str | os.PathLike[str]],
    options: ReadOptions | None = None,
    exclude: Iterable[Path] = (),
) -> Iterator[Document]:
    """The texts to diagnose in files, folders and "-". Folders are walked without `exclude`."""
    excluded = {Path(os.path.realpath(path)) for path in exclude}
    return _texts(_submissions(list(paths), excluded), options or ReadOptions())


def read_bytes(
    name: str, data: bytes, options: ReadOptions | None = None, *, named: bool = True
) -> Iterator[Document]:
    """The texts to diagnose in an uploaded file. It is not `named` if it came with its folder."""
    path = folders.safe_path(name if name.strip("./\\") else "upload")
    if path is None:
        return iter(())
    files = [replace(Submission.of_bytes(path, name, data), named=named, alone=named)]
    return _texts(files, options or ReadOptions())


def _submissions(
    paths: Collection[str | os.PathLike[str]], exclude: Collection[Path]
) -> Iterator[Submission]:
    seen: set[str] = set()
    for given in paths:
        path = Path(given)
        with ExitStack() as opened:
            if os.fspath(given) != _STANDARD_INPUT and os.path.isdir(path):  # noqa: PTH112
                files, home = folders.walk(path, exclude), path
            else:
                file = replace(_named_file(given, opened), alone=len(paths) == 1)
                files, home = iter([file]), path.parent
            for file in files:
                if str(file.name) in seen:
                    folder = folders.readable_name(home.resolve().name)
                    file = replace(file, name=folder / file.name)
                seen.add(str(file.name))
                yield file


def _named_file(given: str | os.PathLike[str], opened: ExitStack) -> Submission:
    if os.fspath(given) == _STANDARD_INPUT:
        pipe = piped.as_file(sys.stdin.buffer, PurePosixPath("stdin"), "standard input")
        return opened.enter_context(pipe)
    path = Path(given)
    name = PurePosixPath(folders.readable_name(path.name))
    file = folders.file_at(path, name, named=True)
    if os.path.exists(path) and not path.is_file():  # noqa: PTH110
        try:
            stream = opened.enter_context(file.open())
            return opened.enter_context(piped.as_file(stream, name, file.source))
        except OSError:
            pass  # Opening it again will say why.
    return file


def _texts(files: Iterable[Submission], options: ReadOptions) -> Iterator[Document]:
    def documents() -> Iterator[Document]:
        for file in files:
            lacks_texts = False
            for document in _documents(file, options, strict=False):
                if document.text is None and document.reason is None:
                    lacks_texts = True
                else:
                    yield replace(document, mistakes=(), checked=False, corrections=())
            if lacks_texts:
                yield file.unreadable(InputError(file.source, Message("verdicts-named")))

    return with_unique_ids(documents())


def _documents(file: Submission, options: ReadOptions, strict: bool) -> Iterator[Document]:
    for found in _found(file, options):
        if isinstance(found, Document):
            yield found
        elif strict:
            raise found
        elif isinstance(found, NotAnEssay) and not file.named:
            notify(found.source, Message("skipped", cause=found.cause))
        else:
            yield file.unreadable(found)


def _found(file: Submission, options: ReadOptions) -> Found:
    try:
        own_output.refuse_as_essay(file)
        for found in reader_for(file)(file, options):
            if isinstance(found, Submission):
                yield from _documents(found, options, strict=False)
            else:
                yield found
    except InputError as error:
        yield error
    except FileNotFoundError:
        yield InputError(file.source, Message("no-such-file"))
    except OSError as error:
        yield unreadable(file.source, error)
