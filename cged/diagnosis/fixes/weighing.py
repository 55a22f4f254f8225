"""From a fix's evidence to two chances: that its span is exactly right, and that it helps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cged.diagnosis.arrays import Table, product
from cged.diagnosis.fixes.evidence import evidence
from cged.diagnosis.fixes.fix import Fix
from cged.diagnosis.fixes.knowledge import Knowledge
from cged.diagnosis.folder import WEIGHER, read_arrays
from cged.errors import CgedError, InputError


@dataclass(frozen=True)
class Weigher:
    """A network of one hidden layer. It is smooth, so rounding cannot change a result by much."""

    names: NDArray[np.str_]
    inner: Table  # [names, hidden]
    inner_bias: Table
    outer: Table  # [hidden, 2]
    outer_bias: Table

    @classmethod
    def read(cls, folder: Path) -> Weigher:
        weigher = cls(*read_arrays(folder / WEIGHER, *(field.name for field in fields(cls))))
        if weigher.inner.shape != (len(weigher.names), len(weigher.outer)):
            raise InputError(folder / WEIGHER, "is damaged")
        return weigher

    def chances(self, names: Sequence[str], table: Table) -> Table:
        """[fixes, 2]: exactly right, and helps."""
        if unknown := set(self.names.tolist()) - set(names):
            raise CgedError(f"the model weighs evidence named {min(unknown)}: upgrade cged")
        columns = table[:, [names.index(name) for name in self.names.tolist()]]
        hidden = np.tanh(product(columns, self.inner) + self.inner_bias)
        scores = product(hidden, self.outer) + self.outer_bias
        return np.asarray(0.5 + 0.5 * np.tanh(scores / 2), np.float32)

    def weigh(self, proposed: Sequence[Sequence[Fix]], knows: Knowledge) -> None:
        names, table = evidence(proposed, knows)
        if names:
            assign(proposed, self.chances(names, table))


def assign(proposed: Sequence[Sequence[Fix]], chances: Table) -> None:
    every = (fix for fixes in proposed for fix in fixes)
    for fix, (exact, helps) in zip(every, chances.tolist(), strict=True):
        fix.confidence, fix.helps = exact, helps * fix.suggests
