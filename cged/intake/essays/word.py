"""An essay in a Word file."""

from __future__ import annotations

from cged.intake import archive
from cged.intake.markup.office import Package
from cged.intake.markup.word_text import WordText
from cged.intake.submission import Found, ReadOptions, Submission


def read(file: Submission, options: ReadOptions) -> Found:
    data = file.data()
    package = Package(data, file.source)
    archive.charge(package.zipped, file)
    content = WordText(package)
    yield file.essay(content.text, pictures=content.has_pictures, word_file=data)
