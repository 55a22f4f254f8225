"""A sample of a model's wrong marks and misses on the development set, to read.

python -m eval.errors [MODEL]
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from collections.abc import Sequence

import cged
from cged.annotation import Mistake
from eval.experiments import gold

_SAMPLE, _CONTEXT = 100, 9


def _touch(one: Mistake, other: Mistake) -> bool:
    return one.start <= other.end and other.start <= one.end


def _cause(mistake: Mistake, others: Sequence[Mistake]) -> str:
    near = [other for other in others if _touch(mistake, other)]
    if any(other.type == mistake.type for other in near):
        return "another extent"
    return "another type" if near else "elsewhere" if others else "nothing in the unit"


def _show(title: str, cases: list[tuple[str, Mistake, Sequence[Mistake]]]) -> None:
    causes = Counter(_cause(mistake, others) for _, mistake, others in cases)
    print(f"{title}:", ", ".join(f"{c} {n / len(cases):.0%}" for c, n in causes.most_common()))
    for text, m, others in random.Random(0).sample(cases, min(_SAMPLE, len(cases))):
        before, after = text[max(m.start - _CONTEXT, 0) : m.start], text[m.end :][:_CONTEXT]
        near = [f"{o.type}[{text[o.start : o.end]}]" for o in others if _touch(m, o)]
        print(m.type, f"{before}[{text[m.start : m.end]}]{after}", *m.suggestions[:1], "|", *near)


def main(model: str | None) -> None:
    units = gold("hsk2017-test")
    wrong, missed = [], []
    for unit, result in zip(units, cged.load(model).diagnose_many(units), strict=True):
        marks = [m for m in result.mistakes if not m.from_rule]
        for cases, own, others in ((wrong, marks, unit.mistakes), (missed, unit.mistakes, marks)):
            exact = {(m.start, m.end, m.type) for m in others}
            cases += [(unit.text, m, others) for m in own if (m.start, m.end, m.type) not in exact]
    _show("Wrong marks, by what the gold has", wrong)
    _show("Misses, by what was marked", missed)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else None)
