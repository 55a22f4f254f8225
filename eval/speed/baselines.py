"""What the speed benchmark compares with. Each goes from raw text to spans."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch

Tagger = Callable[[Sequence[str]], list[list[tuple[int, int, int]]]]
BERT = "google-bert/bert-base-chinese"
_LABELS, _BATCH = 9, 32


def _sorted_batches(lengths: Sequence[int]) -> list[list[int]]:
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + _BATCH] for start in range(0, len(order), _BATCH)]


def sample_of_batches(texts: Sequence[str], every: int) -> list[str]:
    """Whole batches, so that the sample has no more padding than all the texts have."""
    batches = _sorted_batches([len(text) for text in texts])[every // 2 :: every]
    return [texts[index] for index in sorted(index for batch in batches for index in batch)]


def tagged_spans(places: Sequence[Any], tags: Sequence[int]) -> list[tuple[int, int, int]]:
    return [(*at, tag) for at, tag in zip(places, tags, strict=False) if tag]


def bert_for_tagging(**options: Any) -> tuple[Any, Any]:
    """The tokenizer, and BERT-base in float32. An untrained head takes as long."""
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT)
    model = transformers.AutoModelForTokenClassification.from_pretrained(
        BERT, num_labels=_LABELS, dtype=torch.float32, **options
    )
    return tokenizer, model.eval()


def stock_bert(threads: int) -> Tagger:
    torch.set_num_threads(threads)
    tokenizer, model = bert_for_tagging()

    @torch.inference_mode()
    def tag(texts: Sequence[str]) -> list[list[tuple[int, int, int]]]:
        found: list[list[tuple[int, int, int]]] = [[] for _ in texts]
        for batch in _sorted_batches([len(text) for text in texts]):
            inputs = tokenizer(
                [texts[index] for index in batch],
                padding=True,
                truncation=True,
                return_offsets_mapping=True,
                return_tensors="pt",
            )
            offsets = inputs.pop("offset_mapping").tolist()
            tags = model(**inputs).logits.argmax(-1).tolist()
            for index, places, row in zip(batch, offsets, tags, strict=True):
                found[index] = tagged_spans(places, row)
        return found

    return tag


def fast_in_torch(threads: int) -> Tagger:
    """`fast`'s network with pytorch-crf's decoder, and random weights, which take as long.

    It reads text as cged does, and gives neither confidence nor suggestions.
    """
    import cged
    from cged.diagnosis.model_folder.versions import read_vocabularies
    from cged.text.features import encode
    from cged.text.sentences import sentences
    from cged.training.network import TAGGER, Network, to_tensors
    from cged.training.older_presets import upgraded
    from cged.training.preset import Preset

    torch.set_num_threads(threads)
    bundled = cged.load("fast")
    preset = Preset.model_validate(upgraded(bundled.config.made_by["preset"]))
    network = Network(preset, read_vocabularies(Path(bundled.folder))).eval()
    crf = network.tagger.crf
    assert crf is not None

    @torch.inference_mode()
    def tag(texts: Sequence[str]) -> list[list[tuple[int, int, int]]]:
        found: list[list[tuple[int, int, int]]] = [[] for _ in texts]
        cut = [(n, s.tokens) for n, text in enumerate(texts) for s in sentences(text, preset.text)]
        for batch in _sorted_batches([len(tokens) for _, tokens in cut]):
            arrays = encode([cut[index][1].forms for index in batch], network.vocabularies)
            inputs = to_tensors(arrays, torch.device("cpu"))
            paths = crf.decode(
                network.outputs(inputs, [TAGGER])["emissions"], inputs["tokens"][:, 1:] != 0
            )
            for index, path in zip(batch, paths, strict=True):
                owner, tokens = cut[index]
                tagged = zip(tokens.starts, tokens.ends, path, strict=False)
                found[owner] += [span for span in tagged if span[2]]
        return found

    return tag


if __name__ == "__main__":
    # The first result must not wait for the hub. An earlier call has fetched the model.
    os.environ["HF_HUB_OFFLINE"] = "1"
    print(stock_bert(int(sys.argv[1]))([sys.argv[2]]))
