"""`cged score`: predictions, or a model's, against the gold."""

from __future__ import annotations

import json
import logging
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from cged import __version__
from cged.annotation import Document
from cged.cli.correct import MOST_PASSES
from cged.errors import CgedError, InputError

if TYPE_CHECKING:
    from cged.diagnosis.diagnoser import Diagnoser
    from cged.scoring.inputs import Gold
    from cged.scoring.matching import Listing
    from cged.scoring.tally import Tally

_log = logging.getLogger(__name__)


@dataclass
class _System:
    name: str
    found: list[Document]
    settings: dict[str, object]
    """What its signature says of it."""
    top: int | None = None
    facts: dict[str, int] = field(default_factory=dict)


def score(
    gold: Annotated[
        Path, Option(metavar="FILE", help="A truth file, annotated texts, or corrections.")
    ],
    text: Annotated[
        Path | None, Option(metavar="FILE", help="The texts of a truth file, or the originals.")
    ] = None,
    pred: Annotated[
        list[Path] | None,
        Option(
            metavar="FILE...",
            help="Marks or corrections. Later files are tested against the first.",
        ),
    ] = None,
    more: Annotated[list[Path] | None, Argument(metavar="MORE_PREDICTIONS", hidden=True)] = None,
    model: Annotated[
        str | None, Option(metavar="NAME|DIR", help="Without --pred: accurate, fast or a folder.")
    ] = None,
    top: Annotated[
        int | None,
        Option(min=1, metavar="N", help="Suggestions that count: a model's first, a file's all."),
    ] = None,
    min_confidence: Annotated[
        float | None, Option(metavar="P", help="Score marks of at least this confidence, 0 to 1.")
    ] = None,
    passes: Annotated[
        int,
        Option(min=1, max=MOST_PASSES, metavar="N", help="A model's passes, against corrections."),
    ] = 1,
    threads: Annotated[
        int | None, Option(min=1, metavar="N", help="Processor threads for the model.")
    ] = None,
    device: Annotated[str, Option(metavar="NAME", help="cpu or cuda.")] = "cpu",
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of the tables.")] = False,
) -> None:
    """Score predictions or a model by spans as the CGED task does, or by edits as MuCGEC does."""
    from cged.reports.score_table import render
    from cged.scoring import inputs, record

    if more and not pred:
        raise typer.BadParameter(f"put --pred before {more[0]}")
    if pred and model:
        raise typer.BadParameter("give --pred or --model, not both")
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise typer.BadParameter("must be from 0 to 1, such as 0.7", param_hint="--min-confidence")

    answers = inputs.read_gold(gold, text)
    if top and answers.is_corrections:
        raise CgedError(f"--top is for gold with spans, and {gold} holds corrections")
    if passes > 1 and (pred or not answers.is_corrections):
        raise CgedError("--passes is for a model that is scored against corrections")
    if pred:
        files = (inputs.read_predictions(p, answers, min_confidence) for p in pred + (more or []))
        systems = [_from_file(each, answers, top, min_confidence) for each in files]
    else:
        diagnoser = _load(model, answers, threads, device)
        systems = [_from_model(diagnoser, answers, top or 1, min_confidence, passes)]

    scored = (_by_edits if answers.is_corrections else _by_spans)(answers.units, systems)
    results, signatures = zip(*scored, strict=True)
    records = [
        {"signature": f"{signature}|cged:{__version__}", "system": system.name}
        | record.as_record(result)
        | system.facts
        for system, result, signature in zip(systems, results, signatures, strict=True)
    ]
    for later, result in zip(records[1:], results[1:], strict=True):
        later["paired"] = record.comparison(results[0], result)
    whole = records[0] | ({"compared": records[1:]} if records[1:] else {})
    sys.stdout.write(json.dumps(whole, indent=2) + "\n" if as_json else render(whole))


def _from_file(
    listing: Listing, gold: Gold, top: int | None, min_confidence: float | None
) -> _System:
    name, found = str(listing.path), listing.documents
    if gold.is_corrections:
        return _System(name, found, {"min": min_confidence})
    aligner = None
    if listing.content == "corrections":
        from cged.datasets.align import as_diagnosis

        found, aligner = list(map(as_diagnosis, found)), "cged-spans"
    # With confidences it is a model's own output, and scores as that model would.
    ranked = any(m.confidence is not None for unit in found for m in unit.mistakes)
    top = top or (1 if ranked else None)
    return _System(name, found, {"align": aligner, "top": top or "all", "min": min_confidence}, top)


def _load(model: str | None, gold: Gold, threads: int | None, device: str) -> Diagnoser:
    from cged.diagnosis.diagnoser import load
    from cged.scoring.scores import language_of

    if not gold.texts:
        raise InputError(gold.path, "holds no texts for a model: add --text FILE, or --pred FILE")
    language = "zh" if gold.is_corrections else language_of(gold.units)
    diagnoser = load(model, threads=threads, device=device)
    if language not in (None, diagnoser.language):
        wanted = "an English" if language == "en" else "a Chinese"
        raise CgedError(f"this gold needs {wanted} model, unlike {diagnoser.name}: use --model")
    return diagnoser


def _from_model(
    diagnoser: Diagnoser, gold: Gold, top: int, min_confidence: float | None, passes: int
) -> _System:
    from cged.cli.progress import with_progress
    from cged.scoring.edits.spelling import is_spelling_set

    settings: dict[str, object] = {"model": diagnoser.digest}
    if gold.is_corrections:
        f05, spelling = min_confidence is None, is_spelling_set(gold.units)
        run = partial(diagnoser.correct_many, f05=f05, spelling=spelling, passes=passes)
        settings |= {"fixes": "spelling" if spelling else "all", "passes": passes}
        settings["point"] = "f0.5" if f05 else None
    else:
        run = partial(diagnoser.diagnose_many)
        settings["top"] = top
    run = partial(run, min_confidence=min_confidence)
    facts = _seen_in_training(diagnoser, gold.texts)
    unmarked = (Document(unit.id, unit.text, checked=False) for unit in gold.texts)
    found = list(with_progress(run, unmarked) if sys.stderr.isatty() else run(unmarked))
    return _System(diagnoser.name, found, settings | {"min": min_confidence}, top, facts)


def _seen_in_training(diagnoser: Diagnoser, texts: Sequence[Document]) -> dict[str, int]:
    from cged.datasets.overlap import FINGERPRINTS, count_seen

    if not (fingerprints := diagnoser.folder / FINGERPRINTS).exists():
        return {}
    if seen := count_seen(fingerprints, (unit.text or "" for unit in texts)):
        notice = "%s was trained on %d of these %d texts, so its scores here are too high"
        _log.warning(notice, diagnoser.name, seen, len(texts))
    return {"seen_in_training": seen}


def _by_spans(gold: Sequence[Document], systems: Sequence[_System]) -> Iterator[tuple[Tally, str]]:
    """Each system's scores and signature."""
    from cged.scoring import record, scores

    for system in systems:
        result = scores.score(gold, system.found, top=system.top)
        _report_missing(system, result.missing)
        _report_ids(system.name, result.unknown, f"the gold lacks {len(result.unknown)} of its ids")
        yield result, record.signature(gold, system.settings)


def _by_edits(gold: Sequence[Document], systems: Sequence[_System]) -> Iterator[tuple[Tally, str]]:
    from cged.scoring import record
    from cged.scoring.edits.scores import have_same_tokens, score_edits

    # A paired test needs the same edits of the gold on both sides.
    realign = not all(have_same_tokens(gold, system.found) for system in systems)
    for system in systems:
        result = score_edits(gold, system.found, realign=realign)
        yield result, record.edit_signature(gold, result.alignment, system.settings)


def _report_missing(system: _System, missing: Sequence[str]) -> None:
    causes = {unit.id: f" ({unit.reason})" for unit in system.found if unit.reason}
    by_cause = defaultdict(list)
    for name in missing:
        by_cause[causes.get(name, "")].append(name)
    for cause, ids in by_cause.items():
        _report_ids(system.name, ids, f"no answer for {len(ids)} of the gold's ids{cause}")


def _report_ids(system: str, ids: Sequence[str], what: str) -> None:
    if ids:
        shown = ", ".join(ids[:5]) + (", …" if ids[5:] else "")
        _log.warning("%s: %s: %s", system, what, shown)
