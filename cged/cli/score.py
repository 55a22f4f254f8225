"""`cged score`: predictions, or a model's, against the gold."""

from __future__ import annotations

import json
import logging
import sys
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from cged import __version__
from cged.annotation import Document
from cged.errors import CgedError, InputError

_log = logging.getLogger(__name__)


@dataclass
class _System:
    name: str
    found: list[Document]
    top: int | None
    model: str | None = None
    facts: dict[str, int] = field(default_factory=dict)


def score(
    gold: Annotated[Path, Option(metavar="FILE", help="A truth file, or annotated texts.")],
    text: Annotated[
        Path | None, Option(metavar="FILE", help="The texts that belong to a truth file.")
    ] = None,
    pred: Annotated[
        list[Path] | None,
        Option(metavar="FILE...", help="Predictions. Later files are tested against the first."),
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
    threads: Annotated[
        int | None, Option(min=1, metavar="N", help="Processor threads for the model.")
    ] = None,
    device: Annotated[str, Option(metavar="NAME", help="cpu or cuda.")] = "cpu",
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of the tables.")] = False,
) -> None:
    """Score predictions or a model as the CGED shared task does."""
    from cged.reports.score_table import render
    from cged.scoring import inputs, record, scores

    if more and not pred:
        raise typer.BadParameter(f"put --pred before {more[0]}")
    if pred and model:
        raise typer.BadParameter("give --pred or --model, not both")
    if min_confidence is not None and not 0 <= min_confidence <= 1:
        raise typer.BadParameter("must be from 0 to 1, such as 0.7", param_hint="--min-confidence")

    units = inputs.read_gold(gold)
    texts = inputs.read_texts(text, units) if text else [u for u in units if u.text is not None]
    systems = []
    for path in [*(pred or []), *(more or [])]:
        found = inputs.read_predictions(path, units, texts, min_confidence)
        # With confidences it is a model's own output, and scores as that model would.
        ranked = any(m.confidence is not None for unit in found for m in unit.mistakes)
        systems.append(_System(str(path), found, top or (1 if ranked else None)))
    if not pred:
        if not texts:
            raise InputError(gold, "holds no texts for a model: add --text FILE, or --pred FILE")
        language = scores.language_of(units)
        systems.append(_run(model, texts, language, top or 1, min_confidence, threads, device))

    results = [scores.score(units, system.found, top=system.top) for system in systems]
    records = []
    for system, result in zip(systems, results, strict=True):
        _report_missing(system, result.missing)
        _report_ids(system.name, result.unknown, f"the gold lacks {len(result.unknown)} of its ids")
        settings = {"model": system.model, "top": system.top or "all", "min": min_confidence}
        signature = f"{record.signature(units, settings)}|cged:{__version__}"
        heading = {"signature": signature, "system": system.name}
        records.append(heading | record.as_record(result) | system.facts)
    for later, result in zip(records[1:], results[1:], strict=True):
        later["paired"] = record.comparison(results[0], result)
    whole = records[0] | ({"compared": records[1:]} if records[1:] else {})
    sys.stdout.write(json.dumps(whole, indent=2) + "\n" if as_json else render(whole))


def _run(
    model: str | None,
    texts: Sequence[Document],
    language: str | None,
    top: int,
    min_confidence: float | None,
    threads: int | None,
    device: str,
) -> _System:
    from cged.cli.progress import with_progress
    from cged.datasets.overlap import FINGERPRINTS, count_seen
    from cged.diagnosis.diagnoser import load

    diagnoser = load(model, threads=threads, device=device)
    if language not in (None, diagnoser.language):
        wanted = "an English" if language == "en" else "a Chinese"
        raise CgedError(f"this gold needs {wanted} model, unlike {diagnoser.name}: use --model")
    facts = {}
    if (fingerprints := diagnoser.folder / FINGERPRINTS).exists():
        seen = count_seen(fingerprints, (unit.text or "" for unit in texts))
        facts["seen_in_training"] = seen
        if seen:
            notice = "%s was trained on %d of these %d texts, so its scores here are too high"
            _log.warning(notice, diagnoser.name, seen, len(texts))
    unmarked = (Document(unit.id, unit.text, checked=False) for unit in texts)
    run = partial(diagnoser.diagnose_many, min_confidence=min_confidence)
    found = list(with_progress(run, unmarked) if sys.stderr.isatty() else run(unmarked))
    return _System(diagnoser.name, found, top, diagnoser.digest, facts)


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
