"""An essay in a Word file."""

from __future__ import annotations

from cged.formats import archive
from cged.formats.office import WRITTEN_BY_CGED, Package
from cged.formats.submission import Found, NotAnEssay, ReadOptions, Submission
from cged.formats.word_text import WordText


def read(file: Submission, options: ReadOptions) -> Found:
    data = file.data()
    package = Package(data, file.source)
    archive.charge(package.zipped, file)
    content = WordText(package)
    # A student may revise the marked copy and hand that in: its text then differs.
    is_copy = package.get_property("description") == WRITTEN_BY_CGED
    revised = package.get_property("identifier") != content.fingerprint
    if is_copy and not revised and not file.named:
        raise NotAnEssay(file.source, "a marked copy written by cged, with its text unchanged")
    yield file.essay(content.text, pictures=content.has_pictures, word_file=data)
