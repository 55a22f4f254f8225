"""Counting, in the training text, what helps to rank suggestions."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from cged.diagnosis.folder import TRIGRAMS
from cged.diagnosis.suggestions.counts import CONTEXT, EDGE, FIRST_LETTER, Trigrams, spelt
from cged.text.features import Forms, Vocabulary
from cged.training.data.examples import Example

_MOST_REPLACEMENTS = 20


def count_trigrams(correct: Iterable[Forms], least: int = 1) -> Trigrams:
    """Runs of three characters are left out when they occur fewer than `least` times."""
    sentences = [spelt(forms) for forms in correct]
    alphabet = "".join(character for character, _ in Counter("".join(sentences)).most_common())
    letters = {character: at for at, character in enumerate(alphabet, FIRST_LETTER)}
    letters["\n"], base = EDGE, FIRST_LETTER + len(alphabet)
    text = ("\n" * CONTEXT).join(["", *sentences, ""])
    singles = np.fromiter(map(letters.__getitem__, text), np.int64, len(text))
    pairs = singles[:-1] * base + singles[1:]
    runs = np.concatenate([singles, pairs, pairs[:-1] * base + singles[2:]])
    keys, counts = np.unique(runs, return_counts=True)
    kept = (keys < base**2) | (counts >= least)
    return Trigrams(alphabet, keys[kept], counts[kept].astype(np.uint32))


def write_trigrams(folder: Path, trigrams: Trigrams) -> None:
    # The gaps between sorted keys are small, and so compress well.
    gaps = np.diff(trigrams.keys, prepend=0)
    np.savez_compressed(
        folder / TRIGRAMS, alphabet=trigrams.alphabet, gaps=gaps, counts=trigrams.counts
    )


def count_replacements(wrong: Iterable[Example], answers: Vocabulary) -> dict[str, dict[str, int]]:
    """Only for what is itself a word or a character, so that no learner's phrase is kept."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for example in wrong:
        for span in example.spans or ():
            written = "".join(example.forms[span.start : span.end])
            if span.type == "S" and (len(written) <= 2 or written in answers):
                counts[written].update(answer for answer in span.suggestions if answer in answers)
    return {
        word: dict(mends.most_common(_MOST_REPLACEMENTS)) for word, mends in counts.items() if mends
    }
