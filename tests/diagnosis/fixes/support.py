"""Readings and fixes that no network made."""

import numpy as np

from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.spans.candidates import Candidate, Reading
from cged.text.sentences import TextSettings, sentences


def reading_of(text, *spans, **outputs):
    (sentence,) = sentences(text, TextSettings())
    candidates = [Candidate(*span, 1.0) for span in spans]
    return Reading(sentence, candidates, 1.0, np.zeros(len(sentence.tokens) + 1), outputs)


def fix_of(reading, first, end, kind, answer, helps, confidence=0.5):
    span = Candidate(first, end, kind, confidence, 1.0)
    return Fix(reading, span, answer, confidence=confidence, helps=helps)
