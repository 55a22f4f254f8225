"""From a text and its correction to mistakes, cut the way that the CGED annotators cut them."""

from __future__ import annotations

import re
from dataclasses import replace

from rapidfuzz.distance import Indel, LCSseq

from cged.annotation import Document, Mistake
from cged.datasets.align.features import fitted_weights, score
from cged.datasets.align.lattice import Lattice
from cged.text.script import simplify

LEAST_KEPT = 0.5
"""A correction that keeps less of the wording than this, in any order, is a rewrite."""
LONGEST_ANSWER = 8
"""More new characters than this in one place are a comment or a rewrite."""

LONGEST_DELETION = 16
LONGEST_TEXT = 10_000
"""Comparing two texts takes memory in proportion to the product of their lengths."""

_COMMENT_MARKS = re.compile(r"[=＝<>→⇒←/／*＊※(（【\[]|&[gl]t;|\bor\b")
_SENTENCE_END = re.compile(r"[。！？.!?]\W*$")


def align(text: str, correction: str) -> list[Mistake]:
    """The mistakes whose suggestions turn `text` into `correction`, differences of script aside."""
    plain_text, plain_correction = simplify(text), simplify(correction)
    if plain_text == plain_correction:
        return []
    lattice, weights = Lattice(plain_text, plain_correction), fitted_weights()
    return [
        Mistake(start, end, kind, suggestions=(correction[answer_start:answer_end],))
        for start, end, answer_start, answer_end, kind in lattice.best(
            lambda edit: score(lattice, edit, weights)
        )
    ]


def align_document(document: Document) -> Document | None:
    """The document with the mistakes that its closest usable correction shows, and that alone.

    None if no correction is usable. As in the CGED corpora, punctuation is not marked.
    """
    text = document.text
    if text is None or max(map(len, (text, *document.corrections))) > LONGEST_TEXT:
        return None
    if not document.corrections:
        return replace(document, mistakes=(), checked=True)
    wording = _wording(text)
    wordings = {correction: _wording(correction) for correction in document.corrections}
    # Where one reader saw nothing to change and another did, the change is the evidence.
    changed = [correction for correction in wordings if wordings[correction] != wording]
    if not changed:
        return replace(document, mistakes=(), checked=True, corrections=document.corrections[:1])
    for correction in sorted(changed, key=lambda c: Indel.distance(wording, wordings[c])):
        marks = len(_COMMENT_MARKS.findall(correction)) - len(_COMMENT_MARKS.findall(text))
        if marks > 0 or _is_rewrite(wording, wordings[correction]):
            continue
        mistakes = _of_wording(text, correction)
        if not any(_is_comment(text, mistake) for mistake in mistakes):
            return replace(
                document, mistakes=tuple(mistakes), checked=True, corrections=(correction,)
            )
    return None


def as_diagnosis(document: Document) -> Document:
    """A system's correction as the marks that it implies, however freely it rewrites."""
    text = document.text or ""
    correction = document.corrections[0] if document.corrections else text
    if max(len(text), len(correction)) > LONGEST_TEXT:
        return Document(document.id, text, checked=False, reason="too long to align")
    if len(text.split()) == 1:  # Many systems write a space between tokens.
        correction = "".join(correction.split())
    return Document(document.id, text, tuple(_of_wording(text, correction)))


def _of_wording(text: str, correction: str) -> list[Mistake]:
    return [
        mistake
        for mistake in align(text, correction)
        if _wording(text[mistake.start : mistake.end]) != _wording(mistake.suggestions[0])
    ]


def _wording(text: str) -> str:
    return "".join(filter(str.isalnum, simplify(text)))


def _is_rewrite(old: str, new: str) -> bool:
    return LCSseq.similarity(sorted(old), sorted(new)) < LEAST_KEPT * max(len(old), len(new))


def _is_comment(text: str, mistake: Mistake) -> bool:
    """Whether the corrector was talking to the writer, offering a second version or cutting."""
    new = mistake.suggestions[0]
    if mistake.type == "W":
        return False
    if not set(new).isdisjoint("。！？!?") and len(_wording(new)) > 2:
        return True
    appended = not _wording(text[mistake.start :]) and _SENTENCE_END.search(text[: mistake.start])
    return (
        bool(appended)
        or len(new) > LONGEST_ANSWER
        or mistake.end - mistake.start > LONGEST_DELETION
    )
