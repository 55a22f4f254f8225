"""How much to favour answers that resemble what was written, chosen on units held aside."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product

from cged.annotation import Document
from cged.diagnosis.candidates import answer_query
from cged.diagnosis.folder import AnswerBonuses
from cged.diagnosis.runner import Runner
from cged.diagnosis.suggesting import Answers
from cged.text.sentences import TextSettings
from cged.training.examples import examples

_BONUSES = (0.0, 1.0, 2.0, 3.0)
_WORD_BONUSES = (0.0, 3.0, 6.0, 9.0)


def tune_answers(
    held_aside: Sequence[Document],
    text: TextSettings,
    runner: Runner,
    answers: Answers,
) -> tuple[AnswerBonuses, dict[str, float]]:
    """The bonuses, and how often they put the answer first and in the top three of a gold span."""
    cases, queries = [], []
    for example in (e for document in held_aside for e in examples(document, text)):
        spans = [span for span in example.spans or () if span.type in "SM" and span.suggestions]
        if spans:
            states = runner.outputs([example.forms])["answer_states"][0]
            queries += [answer_query(states, span.start, span.end) for span in spans]
            cases += [("".join(example.forms[s.start : s.end]), s.suggestions[0]) for s in spans]
    shortlists = list(answers.shortlists(queries, [written for written, _ in cases]))

    def hits(bonuses: AnswerBonuses) -> tuple[int, int]:
        ranked = [
            (answer, answers.ranked(written, shortlist, bonuses))
            for (written, answer), shortlist in zip(cases, shortlists, strict=True)
        ]
        return sum(a in best[:1] for a, best in ranked), sum(a in best for a, best in ranked)

    options = (
        AnswerBonuses(same_sound=a, shared_character=b, same_sound_word=c)
        for a, b, c in product(_BONUSES, _BONUSES, _WORD_BONUSES)
    )
    chosen = max(options, key=lambda bonuses: sum(hits(bonuses)))
    first, top_three = (round(count / max(len(cases), 1), 4) for count in hits(chosen))
    return chosen, {"spans": len(cases), "first": first, "top_three": top_three}
