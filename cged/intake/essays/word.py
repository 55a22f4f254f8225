"""An essay in a Word file."""

from __future__ import annotations

from cged.intake import archive
from cged.intake.markup.office import WRITTEN_BY_CGED, Package
from cged.intake.markup.word_text import WordText
from cged.intake.submission import HAND_BACK, Found, NotAnEssay, ReadOptions, Submission

EDITED_COPY = "a marked copy written by cged, edited where it was written"


def read(file: Submission, options: ReadOptions) -> Found:
    data = file.data()
    package = Package(data, file.source)
    archive.charge(package.zipped, file)
    content = WordText(package)
    if not file.named and package.get_property("description") == WRITTEN_BY_CGED:
        if package.get_property("identifier") == content.fingerprint:
            raise NotAnEssay(file.source, "a marked copy written by cged, with its text unchanged")
        # Anywhere else, a student has revised the copy and handed that in.
        if HAND_BACK in file.name.parent.parts:
            raise NotAnEssay(file.source, EDITED_COPY)
    yield file.essay(content.text, pictures=content.has_pictures, word_file=data)


def is_copy(file: Submission) -> bool:
    """Whether cged wrote it, whatever has been done to its text since."""
    return Package(file.data(), file.source).get_property("description") == WRITTEN_BY_CGED
