"""Timing by the clock, since that is what users wait by."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import Any


def seconds(work: Callable[..., object], *arguments: Any, **options: Any) -> float:
    start = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - start


def shown(duration: float) -> str:
    if duration >= 1:
        return f"{duration:.1f} s"
    return f"{duration * 1000:.{1 if duration < 0.01 else 0}f} ms"
