import random

import numpy as np
import pytest
import torch

from cged.diagnosis.folder import NETWORK, ModelConfig
from cged.diagnosis.runner import Runner
from cged.errors import InputError
from cged.text.features import Vocabulary, encode
from cged.training.encoders import ENCODERS
from cged.training.encoders.pruning import prune
from cged.training.export.graph import to_onnx
from cged.training.export.quantising import pack_weights, quantise
from cged.training.export.smoothing import smooth
from cged.training.network import Network, to_tensors
from tests.training import tiny

BATCH = [["我", "去"], [*"他昨天去了了学校", "walked", "Zoë", "。"], ["walks"], [*"吃了饭。"]]
WORDS = [form for forms in BATCH for form in forms]
VOCABULARIES = {
    "tokens": Vocabulary([*WORDS, *map(str, range(100))]),
    "bigrams": Vocabulary(["我去", "了了"]),
    "letters": Vocabulary("".join(WORDS)),
    "answers": Vocabulary(["了", "学校"]),
    "frequency": Vocabulary("012"),
}
BILSTM = {"kind": "bilstm", "embedding": 40, "bigram_embedding": 8, "hidden": 32, "layers": 2}
GATED = {"kind": "gated", "embedding": 8, "hidden": 8, "letter_embedding": 4, "letter_hidden": 4}


def build(preset):
    kind, options = ENCODERS[preset.encoder.kind], preset.encoder.options
    needed = {
        name: VOCABULARIES[name] for name in (*kind.features(options), "answers", "frequency")
    }
    torch.manual_seed(0)
    return Network(preset, needed | kind.given_vocabularies(options)).eval()


def runner_of(network, graph, folder):
    (folder / NETWORK).write_bytes(graph.SerializeToString())
    config = ModelConfig(
        text=network.preset.text,
        labels=network.tagger.labels,
        decoder=network.tagger.decoder(),
        batched=network.preset.encoder.kind != "pretrained",
    )
    return Runner(folder, config, network.vocabularies, threads=1)


@torch.no_grad()
def in_torch(network, batch):
    inputs = to_tensors(encode(batch, network.vocabularies), network.device)
    return {name: tensor.numpy() for name, tensor in network.outputs(inputs).items()}


def assert_rows_match(together, alone, tolerance):
    """`together` holds the outputs for the padded batch; `alone` gives those for one sentence."""
    for row, forms in enumerate(BATCH):
        own = alone([forms])
        assert own.keys() == together.keys()
        for name, array in together.items():
            unpadded = array[row, : len(forms) + 1] if array.ndim > 1 else array[row]
            np.testing.assert_allclose(unpadded, own[name][0], atol=tolerance, err_msg=name)


@pytest.mark.parametrize("name", ["bilstm", "gated", "pretrained", "word-pieces", "pruned"])
def test_the_export_matches_torch_whatever_the_padding(name, preset, bert, tmp_path):
    encoders = {"bilstm": BILSTM, "gated": GATED, "word-pieces": bert | {"word_pieces": True}}
    network = build(preset(encoder=encoders.get(name, bert), heads=tiny.CORRECTING))
    if name == "pruned":
        inputs = to_tensors(encode(BATCH, network.vocabularies), network.device)
        before = sum(map(torch.numel, network.encoder.model.encoder.parameters()))
        prune(
            network.encoder.model, 0.5, [lambda: network.encoder(inputs)[..., 0].sum().backward()]
        )
        assert sum(map(torch.numel, network.encoder.model.encoder.parameters())) < 0.7 * before
    exported = runner_of(network, to_onnx(network), tmp_path).outputs(BATCH)
    assert exported.keys() == {"emissions", "sentence", "answer_states", "pivots"}
    for together in (exported, in_torch(network, BATCH)):
        assert_rows_match(together, lambda batch: in_torch(network, batch), 1e-4)


@pytest.mark.parametrize("pretrained", [False, True])
def test_a_quantised_export_is_small_close_and_independent_of_its_batch(
    pretrained, preset, bert, tmp_path
):
    network = build(preset(encoder=bert if pretrained else BILSTM, heads=tiny.CORRECTING))
    graph = to_onnx(network)
    whole = graph.ByteSize()
    quantise(graph, network.encoder)
    assert graph.ByteSize() < 0.7 * whole
    assert any("Quantize" in node.op_type for node in graph.graph.node)
    runner = runner_of(network, graph, tmp_path)
    together = runner.outputs(BATCH)
    assert_rows_match(together, runner.outputs, 1e-5)
    assert_rows_match(together, lambda batch: in_torch(network, batch), 0.1 if pretrained else 3e-3)


def test_narrowing_makes_up_for_neurons_that_others_can_stand_in_for(preset, bert):
    network = build(preset(encoder=bert))
    layers = network.encoder.model.encoder.layer
    with torch.no_grad():
        for layer in layers:
            for parameter in layer.intermediate.dense.parameters():
                parameter[32:] = torch.cat([parameter[:32]] * 3)
    many = [random.Random(seed).choices(WORDS, k=12) for seed in range(100)]
    inputs = to_tensors(encode(many, network.vocabularies), network.device)
    before = in_torch(network, BATCH)["emissions"]
    passes = [lambda: network.outputs(inputs)["emissions"].square().sum().backward()]
    prune(network.encoder.model, 0.88, passes)
    assert sum(layer.output.dense.in_features for layer in layers) == 192
    assert np.abs(in_torch(network, BATCH)["emissions"] - before).mean() < 0.03 * before.std()


def test_auxiliary_heads_are_left_out(preset):
    heads = {"language_model": {"hidden": 7}, "frequency": {"hidden": 7, "weight": "learned"}}
    graph = to_onnx(build(preset(heads=heads))).graph
    assert [output.name for output in graph.output] == ["emissions"]
    assert graph.initializer
    assert not [tensor.name for tensor in graph.initializer if 7 in tensor.dims]


def test_conditioning_keeps_the_function_and_tames_an_outlying_channel(preset, bert, tmp_path):
    network = build(preset(encoder=bert))
    with torch.no_grad():
        network.encoder.model.embeddings.LayerNorm.bias[0] = 300
        for layer in network.encoder.model.encoder.layer:
            layer.attention.self.value.weight.mul_(50)[:, 0] = 0
            layer.attention.output.dense.weight.mul_(50)
    exact = in_torch(network, BATCH[1:2])["emissions"]

    def rounding_error():
        graph = to_onnx(network)
        quantise(graph, network.encoder)
        return np.abs(runner_of(network, graph, tmp_path).outputs(BATCH[1:2])["emissions"] - exact)

    before = rounding_error()
    smooth(network, BATCH)
    np.testing.assert_allclose(in_torch(network, BATCH[1:2])["emissions"], exact, atol=1e-3)
    assert rounding_error().mean() < before.mean() / 2


def test_packed_weights_give_the_same_outputs_and_damage_is_named(preset, tmp_path):
    network = build(preset(encoder={"embedding": 160, "hidden": 32}))
    graph = to_onnx(network)
    whole, expected = graph.ByteSize(), runner_of(network, graph, tmp_path).outputs(BATCH)
    ((name, packed),) = pack_weights(graph)
    assert graph.ByteSize() < whole / 2
    (tmp_path / name).write_bytes(packed)
    found = runner_of(network, graph, tmp_path).outputs(BATCH)
    np.testing.assert_array_equal(found["emissions"], expected["emissions"])
    (tmp_path / name).write_bytes(packed[:-100])
    with pytest.raises(InputError, match=r"weights\.bin\.gz: is missing or damaged"):
        runner_of(network, graph, tmp_path)


def test_frozen_layers_get_no_gradient(preset, bert):
    network = build(preset(encoder={**bert, "frozen_layers": 1}))
    inputs = to_tensors(encode(BATCH, VOCABULARIES), torch.device("cpu"))
    network.outputs(inputs)["emissions"].sum().backward()
    lower, upper = network.encoder.model.encoder.layer
    assert all(p.grad is None for p in [*lower.parameters(), network.encoder.embedding.weight])
    assert all(p.grad is not None for p in upper.parameters())
