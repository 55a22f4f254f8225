"""Cutting documents into examples, each sentence once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from cged.annotation import Document
from cged.text.sentences import TextSettings
from cged.training.examples import Columns, Example, examples


class Cutter:
    """Cuts documents into examples, and leaves out a sentence that it has already given."""

    def __init__(self, text: TextSettings, columns: Mapping[str, Columns]) -> None:
        self._text, self._columns = text, columns
        self._given: set[tuple[str, ...]] = set()

    def new_examples(self, documents: Iterable[Document]) -> list[Example]:
        new = []
        for document in documents:
            for example in examples(document, self._text, self._columns.get(document.text or "")):
                if example.forms not in self._given:
                    self._given.add(example.forms)
                    new.append(example)
        return new
