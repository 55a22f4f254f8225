"""Running the torch network the way that diagnosis runs its export."""

from __future__ import annotations

from collections.abc import Sequence

import torch

from cged.diagnosis.proposers.tagger.candidates import CandidateFinder, Prediction
from cged.text.batching import by_length, in_given_order
from cged.text.features import encode
from cged.text.sentences import Sentence
from cged.training.network import TAGGER, Network, to_tensors


@torch.no_grad()
def find_candidates(network: Network, sentences: Sequence[Sentence]) -> list[Prediction]:
    """Without suggestions, which scoring by position does not need."""
    tagger, search = network.tagger, network.preset.export.search
    finder = CandidateFinder(
        tagger.labels, tagger.decoder(), network.vocabularies["tokens"], search
    )
    batch_tokens = 16384 if network.device.type == "cuda" else 2048
    batches = list(by_length([len(sentence.tokens) + 2 for sentence in sentences], batch_tokens))

    def find(indices: list[int]) -> list[Prediction]:
        batch = [sentences[index] for index in indices]
        inputs = encode([sentence.tokens.forms for sentence in batch], network.vocabularies)
        tensors = network.outputs(to_tensors(inputs, network.device), (TAGGER, "sentence"))
        outputs = {name: tensor.cpu().numpy() for name, tensor in tensors.items()}
        return finder.find(batch, outputs)

    return in_given_order(batches, map(find, batches))
