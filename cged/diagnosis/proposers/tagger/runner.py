"""Running `model.onnx` on sentences, so that none of them affects another's result."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.files import NETWORK, PACKED_WEIGHTS
from cged.diagnosis.model_folder.weights import external_tensors
from cged.diagnosis.proposers.tagger.candidates import CandidateFinder, Outputs, Prediction
from cged.diagnosis.proposers.tagger.workers import Job, Result, Workers, thread_count
from cged.errors import CgedError, InputError
from cged.text.batching import by_length, in_given_order
from cged.text.features import Forms, Vocabularies, encode
from cged.text.sentences import Sentence

_BATCH_TOKENS = 512
"""Enough for the matmuls to run at full speed, while their results stay in the cache."""
_PROVIDERS = {"cpu": "CPUExecutionProvider", "cuda": "CUDAExecutionProvider"}


class Runner:
    """Each thread runs whole batches, which scales better than sharing out each matmul."""

    def __init__(
        self,
        folder: Path,
        config: ModelConfig,
        vocabularies: Vocabularies,
        *,
        threads: int | None = None,
        device: str = "cpu",
    ) -> None:
        self._threads = thread_count(threads)
        self._session = _open(folder / NETWORK, device)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._outputs = [made.name for made in self._session.get_outputs()]
        self._vocabularies, self._batched = vocabularies, config.batched
        self._finder = CandidateFinder(
            config.labels, config.decoder, vocabularies["tokens"], config.search
        )

    def start(
        self, sentences: Sequence[Sentence], workers: Workers, *, urgent: bool = False
    ) -> Callable[[], list[Prediction]]:
        """Set the workers predicting. What is returned waits for them."""
        lengths = [len(sentence.tokens) + 2 for sentence in sentences]
        shares = workers.threads if self._batched else 8 * workers.threads
        indices = list(
            by_length(lengths, min(_BATCH_TOKENS, sum(lengths) // shares + max(lengths, default=0)))
        )
        batches = [[sentences[index] for index in batch] for batch in indices]
        outputs = workers.map(
            self.outputs, ([s.tokens.forms for s in b] for b in batches), urgent=urgent
        )
        # The caller decodes: each of a worker's many numpy calls would queue for Python's lock.
        return partial(in_given_order, indices, map(self._finder.find, batches, outputs))

    def predict(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        with Workers(self._threads) as workers:
            return self.start(sentences, workers)()

    def map(self, work: Callable[[Job], Result], jobs: Sequence[Job]) -> list[Result]:
        with Workers(self._threads) as workers:
            return list(workers.map(work, jobs))

    def outputs(self, batch: Sequence[Forms]) -> Outputs:
        if self._batched:
            return dict(zip(self._outputs, self._run(batch), strict=True))
        # Such a graph has no way to tell padding from tokens.
        rows = [self._run([forms]) for forms in batch]
        return {
            name: _stacked(arrays)
            for name, arrays in zip(self._outputs, zip(*rows, strict=True), strict=True)
        }

    def _run(self, batch: Sequence[Forms]) -> list[Any]:
        inputs = encode(batch, self._vocabularies)
        arrays: list[Any] = self._session.run(None, {name: inputs[name] for name in self._inputs})
        return arrays


def _stacked(arrays: Sequence[Any]) -> Any:
    if arrays[0].ndim == 1:
        return np.concatenate(arrays)
    positions = max(array.shape[1] for array in arrays)
    stacked = np.zeros((len(arrays), positions, *arrays[0].shape[2:]), arrays[0].dtype)
    for target, array in zip(stacked, arrays, strict=True):
        target[: array.shape[1]] = array[0]
    return stacked


def _onnxruntime() -> Any:
    # onnxruntime reports to its maker unless this is set before it is first imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    return onnxruntime


def session_options() -> Any:
    options = _onnxruntime().SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    # Lengths change from one run to the next, so a memory plan would never be reused.
    options.enable_mem_pattern = False
    return options


def _open(path: Path, device: str) -> Any:
    if device not in _PROVIDERS:
        raise CgedError(f"the device {device} is unknown: choose cpu or cuda")
    onnxruntime, provider = _onnxruntime(), _PROVIDERS[device]
    no_cuda = CgedError("CUDA was asked for, but is absent: it needs a GPU and onnxruntime-gpu")
    if provider not in onnxruntime.get_available_providers():
        raise no_cuda
    options = session_options()
    if any(path.parent.glob(PACKED_WEIGHTS)):
        tensors = external_tensors(path)
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(array) for array in tensors.values()]
        options.add_external_initializers(list(tensors), values)
    try:
        session = onnxruntime.InferenceSession(path, options, providers=[provider])
    except Exception as error:  # onnxruntime's errors share no narrower base
        raise InputError(path, "is missing or damaged") from error
    # onnxruntime falls back to the processor without raising.
    if provider not in session.get_providers():
        raise no_cuda
    return session
