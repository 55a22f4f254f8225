"""Turning a run's best network into a model folder, tuned as it will really run."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

import numpy as np

from cged import __version__
from cged.atomic import replacing, write_text
from cged.datasets.overlap import FINGERPRINTS, write_fingerprints
from cged.diagnosis import folder as files
from cged.diagnosis.folder import AnswerBonuses, ModelConfig
from cged.diagnosis.runner import Runner
from cged.diagnosis.suggestions.answers import Answers
from cged.training import checkpoint
from cged.training.checkpoint import Run
from cged.training.data.gathering import TrainingData
from cged.training.data.sounds import characters_by_reading
from cged.training.export.counting import count_replacements, count_trigrams, write_trigrams
from cged.training.export.graph import to_onnx
from cged.training.export.quantising import pack_weights, quantise, rounded
from cged.training.export.smoothing import smooth
from cged.training.heads.suggestion import AnswerHead
from cged.training.network import Network
from cged.training.tuning.answers import answer_scores, cases_of, fit_bonuses
from cged.training.tuning.thresholds import Development

_SAMPLES = 48
_AS_WRITTEN = ("annotated", "corrected", "related", "pairs", "other-corrected", "native")


def export(folder: Path, data: TrainingData) -> ModelConfig:
    run, network = checkpoint.read_run(folder), checkpoint.best_network(folder)
    with files.drafting(folder) as draft:
        return _write_model(draft, run, network, data)


def _write_model(folder: Path, run: Run, network: Network, data: TrainingData) -> ModelConfig:
    preset, vocabularies = run.preset, network.vocabularies
    transformer = network.encoder.transformer
    if transformer and preset.export.quantise:
        annotated = data.pools["annotated"].examples
        smooth(network, (e.forms for e in annotated[:: len(annotated) // _SAMPLES + 1]))
    graph = to_onnx(network)
    if preset.export.quantise:
        quantise(graph, network.encoder, preset.export.rounding_step)
    if preset.export.rounding_step:
        (folder / files.PACKED_WEIGHTS).write_bytes(pack_weights(graph, files.WEIGHTS))
    with replacing(folder / files.NETWORK) as draft:
        draft.write_bytes(graph.SerializeToString())
    columns = {head.column for head in network.heads.values()}
    needed = {name: words for name, words in run.vocabularies.items() if name not in columns}
    _write_json(folder / files.VOCABULARIES, needed)
    write_fingerprints(folder / FINGERPRINTS, data.texts)

    config = ModelConfig(
        text=preset.text,
        labels=list(network.tagger.labels),
        decoder=network.tagger.decoder(),
        batched=not transformer,
    )
    runner = Runner(folder, config, vocabularies)
    development = Development(data.development, preset.text)
    tuned = development.tune(runner.candidates(development.sentences), preset.export)
    measure = "position_f1" if preset.text.language == "zh" else "f0.5"
    scores: dict[str, Any] = {
        "development": {measure: round(tuned.score, 4), "fpr": round(tuned.fpr, 4)}
    }
    bonuses = AnswerBonuses()
    if isinstance(head := network.heads.get("answer"), AnswerHead):
        _write_answers(folder, network, head)
        _write_counts(folder, network, data)
        answers = Answers.read(folder, vocabularies["answers"], config)
        cases = cases_of(data.held_aside, preset.text, runner, answers)
        bonuses = fit_bonuses(cases)
        scores["held_aside_answers"] = answer_scores(cases, bonuses)
    made_by = {
        "cged": __version__,
        "preset": preset.model_dump(mode="json"),
        "seed": run.seed,
        "teachers": run.teachers,
        "data": {"digest": data.digest, "units": data.account},
        "best_epoch": run.progress.best_epoch,
        "scores": scores,
    }
    config = config.model_copy(
        update={"operating_point": tuned.point, "answer_bonuses": bonuses, "made_by": made_by}
    )
    write_text(folder / files.CONFIG, config.model_dump_json(indent=1) + "\n")
    return config


def _write_answers(folder: Path, network: Network, head: AnswerHead) -> None:
    table, scale = rounded(head.table().detach().numpy())
    with replacing(folder / files.ANSWER_TABLE) as draft, draft.open("wb") as file:
        np.savez_compressed(file, table=table, scale=scale, bias=head.bias.detach().numpy())
    known = "".join(
        network.vocabularies["tokens"].entries + network.vocabularies["answers"].entries
    )
    _write_json(folder / files.READINGS, characters_by_reading(known))


def _write_counts(folder: Path, network: Network, data: TrainingData) -> None:
    examples = [example for name in _AS_WRITTEN for example in data.pools[name].examples]
    correct = (example.forms for example in examples if not example.spans)
    write_trigrams(folder, count_trigrams(correct, network.preset.export.least_trigram_count))
    replacements = count_replacements(examples, network.vocabularies["answers"])
    _write_json(folder / files.REPLACEMENTS, replacements)


def _write_json(path: Path, content: object) -> None:
    write_text(path, json.dumps(content, ensure_ascii=False, separators=(",", ":")) + "\n")
