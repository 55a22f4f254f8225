"""Choosing a run's vocabularies from its data."""

from __future__ import annotations

from collections import Counter

from cged.text.features import FEATURES, Vocabulary
from cged.training.data import LANGUAGE_MODEL, TrainingData
from cged.training.encoders import ENCODERS
from cged.training.network import registered
from cged.training.pools import FixedPool
from cged.training.preset import Preset, VocabularySettings


def build_vocabularies(preset: Preset, data: TrainingData) -> dict[str, Vocabulary]:
    """Commonest first, which the language-model head relies on."""
    used = {LANGUAGE_MODEL, *(pool for stage in preset.stages for pool in stage.mix)}
    pools = [p for name, p in data.pools.items() if name in used and isinstance(p, FixedPool)]
    encoder = registered(ENCODERS, preset.encoder.kind, "encoder")
    counts = {
        name: Counter(
            entry for pool in pools for e in pool.examples for entry in FEATURES[name](e.forms)
        )
        for name in encoder.features(preset.encoder.options)
    }
    if "answer" in preset.heads:
        counts["answers"] = data.answer_counts
    return {
        name: _commonest(counted, preset.vocabularies.get(name, VocabularySettings()))
        for name, counted in counts.items()
    }


def _commonest(counts: Counter[str], settings: VocabularySettings) -> Vocabulary:
    return Vocabulary(e for e, n in counts.most_common(settings.size) if n >= settings.min_count)
