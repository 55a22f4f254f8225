"""Characters a second, and the texts that they are measured on."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from pathlib import Path

import cged
from eval.experiments import gold

PAGE = "speed.md"
MODELS = ("accurate", "fast")
SENTENCE = "我昨天去了了学校。"

Run = Callable[[Sequence[str]], object]


def rate(run: Run, texts: Sequence[str], repeats: int = 1, between: Sequence[str] = ()) -> float:
    """In the best of the passes, after a short one to warm up.

    `between` is read before each pass, so that no cache holds anything of the last one.
    """
    run(texts[:32] if len(texts) > 1 else [SENTENCE])
    seconds = []
    for _ in range(repeats):
        if between:
            run(between)
        start = time.perf_counter()
        run(texts)
        seconds.append(time.perf_counter() - start)
    return sum(map(len, texts)) / min(seconds)


def ours(model: str, threads: int) -> Run:
    diagnoser = cged.load(model, threads=threads)
    return lambda texts: list(diagnoser.diagnose_many(texts))


def texts_of(corpus: str) -> list[str]:
    return [unit.text for unit in gold(corpus) if unit.text]


def listed(path: Path, texts: Sequence[str]) -> Path:
    path.write_text("".join(f"(sid={n})\t{text}\n" for n, text in enumerate(texts)), "utf-8")
    return path
