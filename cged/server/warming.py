"""Loading what is otherwise loaded on first use, while the teacher is still finding a file."""

from __future__ import annotations

from cged.grammar.catalogue import points
from cged.grammar.explaining import explain
from cged.server.checker import Checker
from cged.server.review.places import neighbours

_SENTENCES = 40


def warm_up(checker: Checker) -> None:
    """Dictionaries and patterns would add over a second to the wait for the first essay."""
    wrong = [point.examples[0].wrong for point in points().values() if point.examples]
    text = "".join(wrong[:: max(1, len(wrong) // _SENTENCES)])
    neighbours(text, 1, 2)
    for document in checker.diagnose_many([text]):
        for mistake in document.mistakes:
            explain(text, mistake, "en")
