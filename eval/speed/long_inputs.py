"""Whether time and memory grow no faster than the job."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from itertools import cycle
from pathlib import Path

from eval.speed.processes import diagnose_process
from eval.speed.rates import listed, ours, rate, texts_of


def repeated(texts: Sequence[str], characters: int) -> Iterator[str]:
    for text in cycle(texts):
        if characters <= 0:
            return
        characters -= len(text)
        yield text


def rows(threads: int, scratch: Path) -> Iterator[list[str]]:
    # Its sentences are twice as many as the cache holds, so that cycling them saves nothing.
    texts, file = texts_of("hsk2017-train"), scratch / "long.txt"
    small, large = (
        diagnose_process("fast", threads, listed(file, [*repeated(texts, size)]))
        for size in (500_000, 5_000_000)
    )
    growth = f"{large.seconds / small.seconds:.1f} and {large.megabytes / small.megabytes:.2f}"
    yield ["Time and memory, 5 against 0.5 million characters, `fast`", growth]
    parts, run = list(repeated(texts, 200_000)), ours("fast", threads)
    run(parts)
    yield [
        "Time for an essay of 200,000 characters against its parts, `fast`",
        f"{rate(run, parts) / rate(run, [''.join(parts)]):.2f}",
    ]
    lines = {
        # The commonest words in no order give the most candidates.
        "50,000 random characters": random.Random(0).choices("的了是在我", k=50_000),
        "5 million characters": repeated(texts, 5_000_000),
    }
    for title, line in lines.items():
        # With its tabs, the line would be read as a row of cells.
        file.write_text("".join(line).replace("\t", " "), "utf-8")
        memory = diagnose_process("accurate", threads, file).megabytes
        yield [f"Peak memory of `accurate` on a line of {title}", f"{memory:.0f} MB"]
