"""Reading gold and prediction files, and refusing those that would give a meaningless score."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from cged.annotation import Document
from cged.errors import InputError
from cged.formats.corpus import read_corpus
from cged.formats.decoding import read_lines
from cged.scoring.scores import language_of


def read_gold(path: Path) -> list[Document]:
    gold = _read(path)
    unaligned = any(unit.corrections and not unit.checked for unit in gold)
    if unaligned or not any(unit.checked for unit in gold):
        raise InputError(path, "marks no mistakes: --gold needs a truth file or annotated texts")
    return gold


def read_texts(path: Path, gold: Sequence[Document]) -> list[Document]:
    texts = [unit for unit in _read(path) if unit.text is not None]
    if not texts:
        raise InputError(path, "holds no texts: --text needs lines of 'ID<TAB>text'")
    if {unit.id for unit in texts}.isdisjoint(unit.id for unit in gold):
        raise InputError(path, "shares no id with the gold")
    _check_texts(path, texts, gold)
    return texts


def read_predictions(
    path: Path, gold: Sequence[Document], texts: Sequence[Document], min_confidence: float | None
) -> list[Document]:
    found = _read(path)
    if found and all(unit.text and not unit.checked and not unit.reason for unit in found):
        raise InputError(path, "holds texts without predictions; a file of texts goes after --text")
    if {language_of(gold), language_of(found)} == {"zh", "en"}:
        raise InputError(path, "is for another language than the gold")
    _check_texts(path, found, texts)
    if min_confidence is None:
        return found
    if any(mistake.confidence is None for unit in found for mistake in unit.mistakes):
        raise InputError(path, "gives no confidences, so --min-confidence cannot apply")
    return [_confident(unit, min_confidence) for unit in found]


def _confident(unit: Document, least: float) -> Document:
    return replace(unit, mistakes=tuple(m for m in unit.mistakes if (m.confidence or 0) >= least))


def _check_texts(path: Path, documents: Iterable[Document], gold: Iterable[Document]) -> None:
    """Offsets mean nothing on another text."""
    texts = {unit.id: unit.text.rstrip() for unit in gold if unit.text is not None}
    for unit in documents:
        if unit.text is not None and unit.id in texts and unit.text.rstrip() != texts[unit.id]:
            raise InputError(path, f"its text for the id {unit.id} differs from the gold's")


def _read(path: Path) -> list[Document]:
    # A pipe can be read only once, so it is not looked at first.
    first = next(filter(str.strip, read_lines(path)), "") if path.is_file() else ""
    if first.lstrip().startswith("{") and '"mistakes"' in first:
        from cged.intake.reading import read

        return list(read(path))
    return list(read_corpus(path))
