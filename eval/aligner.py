"""How closely aligned, derived and injected mistakes follow the annotated HSK training units.

python -m eval.aligner          measure, and write eval/results/aligner.{json,md}
python -m eval.aligner --fit    first fit the aligner's weights again, on the 2016 units
"""

from __future__ import annotations

import argparse
import json
import random
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from cged.annotation import CHINESE_TYPES, Document, Mistake
from cged.atomic import write_text
from cged.datasets import catalogue
from cged.datasets.align import align
from cged.datasets.align.features import WEIGHTS_FILE
from cged.datasets.answers import with_answers
from cged.datasets.injection import Injector
from cged.datasets.overlap import Overlap
from cged.scoring.scores import score
from eval.aligner_fit import fit

RESULTS = Path(__file__).with_name("results") / "aligner"
DIFF_TYPES = {"delete": "R", "insert": "M", "replace": "S"}

Row = dict[str, str | float]


def corrected_units(name: str) -> list[Document]:
    return [
        replace(unit, id=f"{name} {unit.id}") for unit in catalogue.load(name) if unit.corrections
    ]


def without(units: list[Document], others: list[Document]) -> list[Document]:
    overlap = Overlap(others)
    return [unit for unit in units if not overlap.recurs(unit)]


def character_diff(text: str, correction: str) -> list[Mistake]:
    return [
        Mistake(change.src_start, change.src_end, DIFF_TYPES[change.tag])
        for change in Levenshtein.opcodes(text, correction)
        if change.tag != "equal"
    ]


def agreement(units: list[Document], method: Callable[[str, str], list[Mistake]]) -> Row:
    started = time.process_time()
    found = [replace(unit, mistakes=method(unit.text, unit.corrections[0])) for unit in units]
    seconds = time.process_time() - started
    scores = score(units, found)
    return {
        "Units": len(units),
        "Position F1": round(scores.position.f1, 3),
        **{kind: round(counts.f1, 3) for kind, counts in scores.by_type.items()},
        "Pairs a second": int(round(len(units) / seconds, -1)),
    }


def answered(units: list[Document]) -> Row:
    seen = Counter((m.type, bool(m.suggestions)) for unit in units for m in unit.mistakes)
    return {k: round(seen[k, True] / (seen[k, True] + seen[k, False]), 3) for k in "MSW"}


def make_up(units: list[Document]) -> Row:
    kinds = Counter(mistake.type for unit in units for mistake in unit.mistakes)
    return {
        "Per 100 characters": round(100 * kinds.total() / sum(len(u.text) for u in units), 2),
        **{kind: round(kinds[kind] / kinds.total(), 3) for kind in CHINESE_TYPES},
        "Aligner's F1": agreement(units, align)["Position F1"],
    }


def measure(fitted: list[Document]) -> dict[str, list[Row]]:
    later = corrected_units("hsk2017-train") + corrected_units("hsk2018-train")
    held_out = without(later, fitted)
    align("预热", "热身")  # loads the dictionaries, which is not part of the rate
    completed = [with_answers(unit) for unit in fitted]
    tocfl = [with_answers(unit) for unit in corrected_units("tocfl2016-train")]
    injector, rng = Injector.learn(completed), random.Random(0)
    injected = [replace(injector.inject(unit.corrections[0], rng), id=unit.id) for unit in held_out]
    return {
        "Agreement with the annotated spans": [
            {"Set": name, "Method": method.__name__.replace("_", " "), **agreement(units, method)}
            for name, units in (("2017 and 2018, held out", held_out), ("2016, fitted", fitted))
            for method in (character_diff, align)
        ],
        "Annotated spans that get a suggestion": [
            {"Set": "2016 HSK", **answered(completed)},
            {"Set": "2016 TOCFL", **answered(tocfl)},
        ],
        "Mistakes in the held-out units": [
            {"Made by": "learners", **make_up(held_out)},
            {"Made by": "the injector", **make_up(injected)},
        ],
    }


def markdown(title: str, rows: list[Row]) -> str:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *(map(str, row.values()) for row in rows)]
    return f"## {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--fit", action="store_true", help="fit the weights again first")
    arguments = parser.parse_args()
    # The weights shape training data, so they see nothing that recurs in a held-out set.
    evaluation = [
        unit
        for name, corpus in catalogue.KNOWN.items()
        if corpus.language == "zh" and corpus.use in ("development", "test")
        for unit in catalogue.load(name)
    ]
    fitted = without(corrected_units("hsk2016-train"), evaluation)
    if arguments.fit:
        write_text(WEIGHTS_FILE, json.dumps(fit(fitted), ensure_ascii=False, indent=0) + "\n")
    tables = measure(fitted)
    report = "\n".join(markdown(title, rows) for title, rows in tables.items())
    write_text(RESULTS.with_suffix(".json"), json.dumps(tables, indent=2) + "\n")
    write_text(RESULTS.with_suffix(".md"), report)
    print(report)


if __name__ == "__main__":
    main()
