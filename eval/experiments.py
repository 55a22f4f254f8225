"""Training runs whose predictions are kept, so that tables can be redrawn without the models.

A result holds only offsets and types, never corpus text.
"""

from __future__ import annotations

import gzip
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import cged
from cged.annotation import Document, Mistake
from cged.atomic import replacing
from cged.datasets import catalogue
from cged.scoring.intervals import intervals, paired_test, pooled
from cged.scoring.scores import Scores
from cged.training.preset import Preset, load_preset

RESULTS = Path(__file__).parent / "results"
RUNS = Path("runs")

Predictor = Callable[[Sequence[Document]], Iterable[Document]]


@dataclass(frozen=True)
class Experiment:
    name: str
    tests: tuple[str, ...]
    preset: str = ""
    changes: dict[str, Any] = field(default_factory=dict)
    seed: int = 1
    epochs: int | None = None
    """In place of the preset's own number."""
    vectors: Path | None = None
    system: Callable[[], Predictor] | None = None
    """For a system that is not a preset."""

    @property
    def path(self) -> Path:
        return RESULTS / "predictions" / f"{self.name}.json.gz"

    def settings(self) -> Preset:
        preset = load_preset(self.preset, self.changes)
        return preset.with_epochs(self.epochs) if self.epochs else preset

    def run(self) -> None:
        """Does nothing once there is a result, and resumes a run that was stopped."""
        if self.path.exists():
            return
        print(f"running {self.name}", flush=True)
        predict, about = (self.system(), {}) if self.system else self._trained()
        self.record(predict, about)

    def record(self, predict: Predictor, about: Mapping[str, Any]) -> None:
        spans = {
            test: [
                [(m.start, m.end, m.type) for m in document.mistakes if not m.from_rule]
                for document in predict(gold(test))
            ]
            for test in self.tests
        }
        content = json.dumps({"about": about, "spans": spans}, separators=(",", ":"))
        with replacing(self.path) as draft:
            draft.write_bytes(gzip.compress(content.encode(), mtime=0))

    def _trained(self) -> tuple[Predictor, dict[str, Any]]:
        import torch

        from cged.training import runs
        from cged.training.sources import Files

        preset, folder = self.settings(), RUNS / self.name
        runs.train(preset, Files(vectors=self.vectors), folder, seed=self.seed, resume=True)
        return self.finished(folder, torch.get_num_threads())

    def finished(self, folder: Path, threads: int) -> tuple[Predictor, dict[str, Any]]:
        diagnoser = cged.load(folder, threads=threads)
        log = [json.loads(line) for line in (folder / "log.jsonl").read_text().splitlines()]
        return diagnoser.diagnose_many, {**diagnoser.config.made_by, "log": log}

    def result(self) -> dict[str, Any]:
        content: dict[str, Any] = json.loads(gzip.decompress(self.path.read_bytes()))
        return content

    def best_epoch(self) -> str:
        """Which epoch of the last stage was kept, and how many ran."""
        about = self.result()["about"]
        return f"{about['best_epoch']} of {about['log'][-1]['epoch']}"

    def scores(self, test: str, counts: Callable[[Document], bool] = lambda _: True) -> Scores:
        found = [
            Document(unit.id, unit.text, tuple(Mistake(*span) for span in spans))
            for unit, spans in zip(gold(test), self.result()["spans"][test], strict=True)
        ]
        return cged.score([*filter(counts, gold(test))], [*filter(counts, found)])


@cache
def gold(test: str) -> list[Document]:
    return catalogue.load(test)


def scores_of(experiments: Iterable[Experiment], test: str) -> Scores | None:
    """The seeds that have a result, pooled."""
    finished = [experiment.scores(test) for experiment in experiments if experiment.path.exists()]
    return pooled(finished) if finished else None


def figure(value: float) -> str:
    return f"{value:.3f}".replace("0.", ".", 1)


def with_interval(scores: Scores, level: str) -> str:
    low, high = (interval := intervals(scores)[level]).low, interval.high
    if level == "token":
        return f"{100 * scores.token.f05:.1f} ({100 * low:.1f}–{100 * high:.1f})"
    value = scores.fpr if level == "fpr" else scores.counts(level).f1
    return f"{figure(value)} ({figure(low)}–{figure(high)})"


def difference(first: Scores | None, second: Scores | None, level: str) -> str:
    if first is None or second is None:
        return "not run"
    test = paired_test(first, second)[level]
    scale, digits = (100, 1) if level == "token" else (1, 3)
    change, low, high = (
        f"{scale * value:+.{digits}f}"
        for value in (test.difference, test.interval.low, test.interval.high)
    )
    chance = "< .001" if test.p_value < 0.001 else figure(test.p_value)
    return f"{change} ({low} to {high}), p {chance}"
