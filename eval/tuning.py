"""Whether `cged train --init` learns a teacher's habit, and what it forgets.

python -m eval.tuning [MODEL...]

The habit is planted: this teacher wants 如果 for 要是, and 很 for 挺, in correct sentences that
no model has trained on. The rest of her 400 sentences are TOCFL's, with their own mistakes.
"""

from __future__ import annotations

import random
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

import cged
from cged.annotation import Document, Mistake, corrected
from cged.datasets import catalogue
from cged.formats import cged_xml
from cged.training.sources import split_native
from eval.experiments import figure, gold
from eval.pages import publish, table
from eval.speed.processes import process

PAGE, DEVELOPMENT = "tuning.md", "hsk2017-test"
WITH_HABIT, OTHERS = 50, 350
HABIT = {"要是": "如果", "挺": "很"}
_WORDS = re.compile("(?<![主只重需])要是|挺(?![起直立身住拔])")


def marked_by_habit() -> list[Document]:
    units = []
    for name in ("c3", "tatoeba"):
        for text in (unit.text or "" for unit in split_native(catalogue.load(name))[1]):
            marks = [Mistake(*m.span(), "S", None, (HABIT[m[0]],)) for m in _WORDS.finditer(text)]
            if marks and len(text) <= 40:
                fixed = (corrected(text, marks),)
                units.append(Document(f"h{len(units)}", text, tuple(marks), corrections=fixed))
    return random.Random(0).sample(units, len(units))


def f1(model: str | Path, units: Sequence[Document]) -> str:
    scores = cged.score(units, cged.load(model).diagnose_many(units))
    has_correct = any(not unit.mistakes for unit in units)
    return figure(scores.position.f1) + f" at {figure(scores.fpr)}" * has_correct


def rows(models: Sequence[str], scratch: Path) -> Iterator[list[str]]:
    habit = marked_by_habit()
    others = random.Random(0).sample(catalogue.load("tocfl2016-train"), OTHERS)
    marked, unseen = scratch / "marked.xml", habit[WITH_HABIT:]
    marked.write_text("".join(cged_xml.render([*habit[:WITH_HABIT], *others])), "utf-8")
    for number, model in enumerate(models):
        out = scratch / str(number)
        options = ("--init", model, "--train", marked, "--corpora", scratch, "--out", out)
        minutes = process("cged", "train", *options).seconds / 60
        changes = (
            f"{f1(model, units)} → {f1(out, units)}" for units in (unseen, gold(DEVELOPMENT))
        )
        yield [f"`{model}`", *changes, f"{minutes:.1f}"]


if __name__ == "__main__":
    header = ["Model", "More of the habit", "2017", "Minutes"]
    with tempfile.TemporaryDirectory() as folder:
        results = table(header, rows(sys.argv[1:] or ("accurate", "fast"), Path(folder)))
    publish(PAGE, "habit", results)
