"""A text file: one essay, one essay a line, or a list of texts with their ids."""

from __future__ import annotations

import logging
from itertools import chain, islice

from cged.annotation import Document
from cged.errors import InputError
from cged.formats.corpus import parse_corpus
from cged.formats.submission import Found, NotAnEssay, ReadOptions, Submission, lines_of

logger = logging.getLogger(__name__)

_LAST_MARKS = tuple('。！？.!?…”’」』"')


def read(file: Submission, options: ReadOptions) -> Found:
    text = file.text()
    if options.layout == "essay" or not text or text.isspace():
        yield file.essay(text)
    elif options.layout == "lines":
        for number, line in enumerate(lines_of(text), 1):
            if line.strip():
                yield file.entry(Document(f"{file.name}:{number}", line, checked=False))
    elif (listed := parse_corpus(text, file.source)) is not None:
        first = list(islice(listed, 1))
        if first and first[0].text is None and not file.named:
            raise NotAnEssay(file.source, "a list of mistakes, without their texts")
        if options.layout == "auto" and first and first[0].text and text.lstrip()[:1] not in "<(":
            logger.warning(
                "%s: read as a list of texts, each after its id; "
                "if it is one essay, use --layout essay",
                file.source,
            )
        yield from map(file.entry, chain(first, listed))
    elif options.layout == "list":
        raise InputError(file.source, "not a list: each line needs an id, a tab and a text")
    else:
        if _may_be_many_essays(text, file.alone):
            logger.warning(
                "%s: read as one essay; if each line is an essay, use --layout lines", file.source
            )
        yield file.essay(text)


def _may_be_many_essays(text: str, alone: bool) -> bool:
    """No title and no indents. Among other files it takes more, or most would get a notice."""
    lines = [line.rstrip() for line in islice(lines_of(text), 200) if line.strip()]
    whole = [line for line in lines if line.endswith(_LAST_MARKS) and not line[0].isspace()]
    if len(whole) < max(2, 0.9 * len(lines)):
        return False
    return alone or sum(len(line) >= 100 for line in whole) >= 10
