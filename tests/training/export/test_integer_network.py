import random

import numpy as np
import pytest
import torch
from transformers import DistilBertConfig

from cged.diagnosis.model_folder.config import ModelConfig
from cged.diagnosis.model_folder.files import CONFIG, VOCABULARIES, write_json
from cged.text.features import UNKNOWN, encode
from cged.training.encoders.pruning import prune
from cged.training.export import doubting, integer_network
from cged.training.export.graph import to_onnx
from cged.training.export.integer_network import in_integers, runs_in_batches
from cged.training.export.quantising import quantise
from cged.training.export.trainable import rebuilt_network, write_trainable
from cged.training.network import to_tensors
from tests.training import tiny
from tests.training.export.support import (
    BATCH,
    BILSTM,
    WORDS,
    assert_rows_match,
    build,
    in_torch,
    runner_of,
)

EXPORT = {"quantise": True}
SAMPLES = [random.Random(seed).choices(WORDS, k=1 + 3 * seed) for seed in range(12)]
DISTILBERT = DistilBertConfig(dim=64, n_layers=1, n_heads=4, hidden_dim=96, initializer_range=0.1)


@pytest.fixture
def network_of(preset, bert, roberta, monkeypatch):
    monkeypatch.setattr(integer_network, "_SMALLEST", 256)
    encoders = {
        "bilstm": BILSTM,
        "word-pieces": bert | {"word_pieces": True},
        "roberta": roberta,
        "distilbert": bert | {"architecture": DISTILBERT.to_diff_dict()},
    }

    def network_of(name, **heads):
        heads = tiny.CORRECTING | heads
        network = build(preset(encoder=encoders.get(name, bert), heads=heads, export=EXPORT))
        with torch.no_grad():
            # A new network's are 0 or 1, which would hide a fault in folding them.
            for parameter in (p for p in network.parameters() if p.ndim == 1):
                parameter += 0.2 * torch.randn_like(parameter)
        if name == "pruned":
            inputs = to_tensors(encode(SAMPLES, network.vocabularies), network.device)
            passes = [lambda: network.encoder(inputs)[..., 0].sum().backward()]
            prune(network.encoder.model, 0.5, passes)
        return network

    return network_of


def exported(network, folder):
    copy, places = in_integers(network, SAMPLES)
    graph = to_onnx(copy)
    quantise(graph, network.encoder)
    return runner_of(network, graph, folder), graph, places


@pytest.mark.parametrize(
    "name", ["bilstm", "bert", "pruned", "word-pieces", "roberta", "distilbert"]
)
def test_it_is_close_to_torch_independent_of_its_batch_and_restorable(name, network_of, tmp_path):
    network = network_of(name)
    runner, graph, places = exported(network, tmp_path)
    assert runs_in_batches(network) == (name != "distilbert")
    assert "MatMulIntegerToFloat" in {node.op_type for node in graph.graph.node}
    together = runner.outputs(BATCH)
    assert_rows_match(together, runner.outputs, 1e-6)
    tolerance = 5e-3 if name == "bilstm" else 0.1
    assert_rows_match(together, lambda batch: in_torch(network, batch), tolerance)

    write_trainable(tmp_path, network, graph, places)
    decoder, labels = network.tagger.decoder(), network.tagger.labels
    config = ModelConfig(text=network.preset.text, labels=labels, decoder=decoder)
    (tmp_path / CONFIG).write_text(config.as_stored())
    write_json(tmp_path / VOCABULARIES, {n: v.entries for n, v in network.vocabularies.items()})
    restored = rebuilt_network(tmp_path).state_dict()
    assert bool(places) == (name != "bilstm")
    for key, weight in network.state_dict().items():
        assert (restored[key] - weight).norm() <= 0.03 * weight.norm(), key


def test_no_pair_of_products_can_overflow_16_bits(network_of, tmp_path):
    """Processors without VNNI add them so."""
    _, graph, _ = exported(network_of("bert", character={}), tmp_path)
    multiplied = {n.input[1] for n in graph.graph.node if n.op_type == "MatMulIntegerToFloat"}
    weights = [t.raw_data for t in graph.graph.initializer if t.name in multiplied]
    assert len(weights) > 8
    assert 2 * 255 * np.abs(np.frombuffer(b"".join(weights), np.int8).astype(int)).max() < 2**15


def test_an_outlying_channel_costs_the_others_little_precision(network_of, tmp_path):
    network = network_of("bert")
    with torch.no_grad():
        norm = network.encoder.model.embeddings.LayerNorm
        norm.bias[0], norm.weight[0] = 300, 40
        first = network.encoder.model.encoder.layer[0].attention
        for linear in (first.self.query, first.self.key, first.self.value):
            linear.weight[:, 0] = 0
        first.self.value.weight.mul_(20)
        first.output.dense.weight.mul_(20)
    exact = in_torch(network, BATCH[1:2])["emissions"]
    found = exported(network, tmp_path)[0].outputs(BATCH[1:2])["emissions"]
    assert np.abs(found - exact).mean() < 0.05 * exact.std()


@pytest.mark.parametrize("width", [32, 96, 640])
def test_the_best_of_the_best_groups_are_the_best_of_all(width):
    scores = torch.randn(50, width, generator=torch.Generator().manual_seed(width))
    scores[:25, :32] += 3
    for found, expected in zip(doubting._best(scores, width, 10), scores.topk(10), strict=True):
        assert torch.equal(found, expected)


def test_characters_are_scored_only_where_the_written_one_is_in_doubt(
    network_of, tmp_path, monkeypatch
):
    monkeypatch.setattr(doubting, "_COMMONEST", 12)
    network = network_of("bilstm", character={})
    tokens, forms = network.vocabularies["tokens"], [*"他了饭", "7", "㐀"]
    common, rare = tokens.ids("了饭")
    assert common < 12 < rare
    assert tokens.ids("㐀") == [UNKNOWN]
    with torch.no_grad():
        head, written = network.heads["character"], tokens.ids("他")
        head.bias[common] += 20
        head.alike[written, 0], head.likeness[written, 0], head.bonuses[0] = rare, 1, 0.3
    runner = exported(network, tmp_path)[0]
    found, exact = runner.outputs([forms]), in_torch(network, [forms])
    doubted = [0, 2, 3, 4]
    assert (found["characters"][0, :5, 0] == common).all()
    assert found["characters"][0, 0, 1] == rare
    assert len({*found["characters"][0, 0]} & {*exact["characters"][0, 0]}) > 7
    np.testing.assert_allclose(
        found["character_scores"][0, doubted], exact["character_scores"][0, doubted], atol=0.1
    )
    assert found["character_scores"][0, 1].tolist() == [0] + [-30] * 9
    assert_rows_match(runner.outputs(BATCH), runner.outputs, 1e-6)
    assert runner.outputs([["了"]])["characters"][0, 0, 0] == common

    with torch.no_grad():
        head.bias[rare] += 40
    found = exported(network, tmp_path)[0].outputs([forms])
    assert (found["character_scores"][0, :5, 1] == -30).tolist() == [0, 1, 1, 0, 0]
    assert found["characters"][0, 2, 0] == rare
