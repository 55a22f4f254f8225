"""Readings and fixes that no network made."""

import numpy as np

from cged.diagnosis.fixes.characters import Characters
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.spans.candidates import Candidate, Reading
from cged.diagnosis.suggestions.answers import Answers
from cged.diagnosis.suggestions.counts import Counts
from cged.diagnosis.suggestions.words import Words
from cged.text.features import RESERVED, Vocabulary
from cged.text.sentences import TextSettings, sentences
from cged.training.heads.answer.counting import count_trigrams

TOKENS = Vocabulary("我门们己已经来家了。")
_TABLE = np.zeros((len(RESERVED) + 1, 1))
KNOWS = Knowledge(
    Characters(TOKENS),
    Answers(Vocabulary("们"), _TABLE, _TABLE[:, 0], {"men": "门们"}),
    Counts(count_trigrams(["我们已经来了。"]), {"门": {"们": 3}, "我门": {"我们": 4}}),
    Words("我们 已经 我 来", np.array([5.0, 6.0, 4.0, 5.0])),
)


def reading_of(text, *spans, **outputs):
    (sentence,) = sentences(text, TextSettings())
    candidates = [Candidate(*span, 1.0) for span in spans]
    return Reading(sentence, candidates, 1.0, np.zeros(len(sentence.tokens) + 1), outputs)


def heard(text, others, *spans):
    """`others` gives, by position, the character head's other character and its score."""
    padded = f"{text} "
    ids = np.array([TOKENS.ids([c, others.get(at, c)[0], ""]) for at, c in enumerate(padded)])
    scores = np.array([[-0.1, others.get(at, (0, -20))[1], -21] for at in range(len(padded))])
    states = np.zeros((len(padded), 3, 1))
    return reading_of(text, *spans, characters=ids, character_scores=scores, answer_states=states)


def fix_of(reading, first, end, kind, answer, helps, confidence=0.5):
    span = Candidate(first, end, kind, confidence, 1.0)
    return Fix(reading, span, answer, confidence=confidence, helps=helps)
