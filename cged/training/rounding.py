"""Rounding a matrix to 8 bits."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray


def rounded(
    weights: NDArray[Any], levels: int = 127, step: float = 0.0
) -> tuple[NDArray[Any], NDArray[Any]]:
    """Integers, and for each row their scale: at least `step` times the row's deviation."""
    scale = np.maximum(np.abs(weights).max(1) / levels, step * weights.std(1))
    scale = np.maximum(scale, 1e-12).astype(np.float32)
    return np.round(weights / scale[:, None]).astype(np.int8), scale
