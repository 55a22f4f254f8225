"""Choosing a run's vocabularies from its data."""

from __future__ import annotations

import logging
from collections import Counter

from cged.text.features import ENTRIES, Vocabulary
from cged.training.data.gathering import LANGUAGE_MODEL, TrainingData
from cged.training.data.pools import FixedPool
from cged.training.encoders import ENCODERS
from cged.training.heads import HEADS
from cged.training.network import registered
from cged.training.preset import Preset, VocabularySettings

log = logging.getLogger(__name__)


def build_vocabularies(preset: Preset, data: TrainingData) -> dict[str, Vocabulary]:
    """Commonest first, which the language-model head relies on."""
    used = {LANGUAGE_MODEL, *(pool for stage in preset.stages for pool in stage.mix)}
    pools = [p for name, p in data.pools.items() if name in used and isinstance(p, FixedPool)]
    encoder = registered(ENCODERS, preset.encoder.kind, "encoder")
    examples = [example for pool in pools for example in pool.examples]
    counts = {
        name: Counter(entry for example in examples for entry in ENTRIES[name](example.forms))
        for name in encoder.features(preset.encoder.options)
    }
    for name in preset.heads:
        if column := registered(HEADS, name, "head").column:
            counts[column] = Counter(label for e in examples for label in e.column(column))
            if not counts[column]:
                log.warning("training without the %s head: the data has no such labels", name)
    if "answer" in preset.heads:
        counts["answers"] = data.answer_counts
    return encoder.given_vocabularies(preset.encoder.options) | {
        name: _commonest(counted, preset.vocabularies.get(name, VocabularySettings()))
        for name, counted in counts.items()
    }


def _commonest(counts: Counter[str], settings: VocabularySettings) -> Vocabulary:
    return Vocabulary(e for e, n in counts.most_common(settings.size) if n >= settings.min_count)
