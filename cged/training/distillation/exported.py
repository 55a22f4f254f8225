"""A teacher model that is only a model folder, such as the bundled `accurate`."""

from __future__ import annotations

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils import rnn

from cged.diagnosis.model_folder.versions import read_config, read_vocabularies
from cged.diagnosis.proposers.tagger.answers import read_answer_table
from cged.diagnosis.proposers.tagger.candidates import answer_query
from cged.diagnosis.proposers.tagger.runner import Runner
from cged.text.features import PADDING
from cged.training.heads.crf import Crf
from cged.training.network import Task

_MOST_REMEMBERED = 200_000
_KEPT = ("emissions", "sentence", "characters", "character_scores")
_Key = tuple[tuple[int, ...], tuple[tuple[int, int], ...]]
"""A sentence's ids, and the spans whose answers are asked for."""


class ExportedModel:
    """It costs far more than its student, so it remembers what it has said of each sentence."""

    network = None

    def __init__(self, folder: Path, device: torch.device) -> None:
        config = read_config(folder)
        self.text, self.vocabularies = config.text, read_vocabularies(folder)
        self._runner = Runner(folder, config, self.vocabularies, threads=torch.get_num_threads())
        self._device, self._crf = device, Crf(config.labels)
        decoder = config.decoder
        scores = {"start_": decoder.start, "": decoder.transitions, "end_": decoder.end}
        self._crf.load_state_dict({f"{n}transitions": torch.tensor(s) for n, s in scores.items()})
        self._crf.to(device)
        self._answers = None
        if "answers" in self.vocabularies:
            self._answers = [torch.from_numpy(a).to(device) for a in read_answer_table(folder)]
        self._said: dict[_Key, dict[str, Tensor]] = {}

    def soft_targets(self, task: Task) -> dict[str, Tensor]:
        asked = task.targets["answer"]["answers"].tolist() if "answer" in task.targets else []
        rows = zip(task.inputs["tokens"].tolist(), task.inputs["lengths"].tolist(), strict=True)
        keys = [
            (tuple(ids[1 : length - 1]), tuple((a[1], a[2]) for a in asked if a[0] == row))
            for row, (ids, length) in enumerate(rows)
        ]
        new = [key for key in keys if key not in self._said]
        heard = dict(zip(new, self._runner.map(self._ask, new), strict=True))
        if len(self._said) < _MOST_REMEMBERED:
            self._said |= heard
        said = [heard.get(key) or self._said[key] for key in keys]

        emissions = rnn.pad_sequence([s["emissions"] for s in said], batch_first=True)
        mask = task.inputs["tokens"][:, 1:] != PADDING
        soft: dict[str, Tensor] = self._crf.posterior(emissions.to(self._device), mask)._asdict()
        if "sentence" in said[0]:
            soft["wrong"] = torch.stack([s["sentence"] for s in said]).to(self._device).sigmoid()
        if self._answers and asked:
            table, bias = self._answers
            queries = torch.cat([s["queries"] for s in said if "queries" in s]).to(self._device)
            soft["answers"] = (queries @ table.T + bias).softmax(1)
        if "characters" in said[0] and "character" in task.targets:
            soft["characters"] = self._characters(said, task.targets["character"]["characters"])
        return soft

    def _characters(self, said: list[dict[str, Tensor]], asked: Tensor) -> Tensor:
        """[asked, tokens in the vocabulary]. All the probability goes to its few candidates."""
        ids, scores = (
            rnn.pad_sequence([s[name] for s in said], True).to(asked.device)[
                asked[:, 0], asked[:, 1] - 1
            ]
            for name in ("characters", "character_scores")
        )
        table = scores.new_zeros(len(asked), len(self.vocabularies["tokens"]))
        return table.scatter_(1, ids.long(), scores.softmax(1))

    def _ask(self, key: _Key) -> dict[str, Tensor]:
        ids, spans = key
        entries = self.vocabularies["tokens"].entries
        outputs = self._runner.outputs([[entries[index] for index in ids]])
        kept = {name: outputs[name][0] for name in _KEPT if name in outputs}
        if spans and self._answers:
            kept["queries"] = np.stack(
                [answer_query(outputs["answer_states"][0], *s) for s in spans]
            )
        return {name: torch.tensor(array) for name, array in kept.items()}
