"""An epoch's steps. Each follows from the seed alone, so a run can resume at any of them."""

from __future__ import annotations

import random
from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple

from torch.utils.data import Dataset

from cged.errors import CgedError
from cged.text.batching import by_length
from cged.text.features import positions
from cged.training.data.cutting import LANGUAGE_MODEL
from cged.training.data.pools import Pool, masked
from cged.training.network import Network, Task
from cged.training.preset import NEED_A_TEACHER, OTHER_TASK_HEAD, OTHER_TASK_POOL, Stage

_LM_HEAD = "language_model"
Batch = list[tuple[str, int]]
"""The pool and index of each sentence."""


class Step(NamedTuple):
    """All that a loader's worker must be told, so that one worker can serve every epoch."""

    batch: Batch
    lm_batch: Batch
    masking: float
    seed: str


class Batches(Dataset[list[Task]]):
    """Plans an epoch's steps, and turns each into its tasks."""

    def __init__(self, network: Network, pools: Mapping[str, Pool]) -> None:
        self._network, self._pools = network, pools

    def epoch(self, stage: Stage, seed: str, *, taught: bool) -> list[Step]:
        rng, unusable = random.Random(seed), () if taught else NEED_A_TEACHER
        mix = {name: share for name, share in stage.mix.items() if name not in unusable}
        other_share = mix.pop(OTHER_TASK_POOL, 0)
        drawn = [item for name, share in mix.items() for item in self._sample(name, share, rng)]
        batches = self._batched(drawn, stage.batch_tokens, rng)
        if other_share:
            other = self._sample(OTHER_TASK_POOL, other_share, rng)
            batches = _alternated(batches, self._batched(other, stage.batch_tokens, rng))
        if not batches:
            raise CgedError(f"a stage has nothing to train on: {', '.join(stage.mix)} is empty")
        lm_batches: list[Batch] = []
        if _LM_HEAD in self._network.heads and LANGUAGE_MODEL in self._pools:
            share = len(drawn) / max(len(self._pools[LANGUAGE_MODEL].examples), 1)
            lm_drawn = self._sample(LANGUAGE_MODEL, min(2 * share, 1), rng)
            lm_batches = self._batched(lm_drawn, stage.batch_tokens, rng)
        pairs = zip(batches, cycle(lm_batches or [[]]), strict=False)
        return [Step(*pair, stage.masking, f"{seed}/{n}") for n, pair in enumerate(pairs)]

    def _sample(self, name: str, share: float, rng: random.Random) -> Batch:
        everything = range(len(self._pools[name].examples))
        passes, part = divmod(share, 1)
        indices = [*everything] * int(passes) + rng.sample(
            everything, round(part * len(everything))
        )
        return [(name, index) for index in indices]

    def _batched(self, drawn: Batch, max_tokens: int, rng: random.Random) -> list[Batch]:
        rng.shuffle(drawn)
        known = self._network.vocabularies
        lengths = [positions(self._pools[name].examples[at].forms, known) for name, at in drawn]
        batches = [[drawn[i] for i in batch] for batch in by_length(lengths, max_tokens)]
        rng.shuffle(batches)
        return batches

    def __getitem__(self, step: Step) -> list[Task]:
        rng = random.Random(step.seed)
        if step.batch[0][0] == OTHER_TASK_POOL:
            return [self._task(step.batch, [OTHER_TASK_HEAD], step.masking, rng)]
        heads = [name for name in self._network.heads if name != _LM_HEAD or not step.lm_batch]
        tasks = [self._task(step.batch, heads, step.masking, rng)]
        if step.lm_batch:
            tasks.append(self._task(step.lm_batch, [_LM_HEAD], step.masking, rng))
        return tasks

    def _task(self, batch: Batch, heads: list[str], masking: float, rng: random.Random) -> Task:
        drawn = [e for name, index in batch for e in self._pools[name].draw(index, rng)]
        if masking:
            drawn = [masked(example, masking, rng) for example in drawn]
        pool, index = batch[0]
        return self._network.task(drawn or [self._pools[pool].examples[index]], heads)


def _alternated(own: list[Batch], other: list[Batch]) -> list[Batch]:
    """One of each in turn, for as long as the task's own batches last."""
    return [batch for pair in zip(cycle(other), own, strict=False) for batch in pair] or other
