import json

import pytest
import torch

from cged.errors import CgedError
from cged.text.features import Vocabulary
from cged.training.examples import Example
from cged.training.network import Network
from tests.training import tiny

SENTENCE = "我昨天去了学校"
VOCABULARIES = {name: Vocabulary(f"{SENTENCE}猫") for name in ("tokens", "letters", "bigrams")}
HEADS = {"language_model": {"hidden": 8}}


@torch.no_grad()
def predictions(network, text):
    batch = [Example(tuple(text)), Example(tuple(SENTENCE * 2))]
    task = network.task(batch, ["language_model"]).to(network.device)
    left = task.targets["language_model"]["left_neighbours"]
    every_word = torch.zeros(len(VOCABULARIES["tokens"]))
    states = network.encoder(task.inputs)
    return network.heads["language_model"].predictions(states, left, every_word)


def test_a_sampled_softmax_estimates_the_whole_one(preset):
    def loss(sampled):
        torch.manual_seed(0)
        words = {"tokens": Vocabulary([*map(chr, range(0x9000, 0x9200)), *SENTENCE])}
        network = Network(preset(heads={"language_model": {"sampled": sampled}}), words).eval()
        task = network.task([Example(tuple(SENTENCE))], ["language_model"]).to(network.device)
        return float(network([task], {})[1]["language_model"])

    assert 0 < abs(loss(40) - loss(0)) < 0.05


@pytest.mark.parametrize("encoder", [{}, {"kind": "gated", "embedding": 8, "hidden": 8}])
def test_the_head_cannot_see_the_token_that_it_predicts(preset, encoder):
    network = Network(preset(encoder=encoder, heads=HEADS), VOCABULARIES).eval()
    following, preceding = predictions(network, SENTENCE)
    for at in range(len(SENTENCE)):
        changed = predictions(network, f"{SENTENCE[:at]}猫{SENTENCE[at + 1 :]}")
        # Pair n is tokens n - 1 and n, since <s> comes first.
        torch.testing.assert_close(changed[0][: at + 1], following[: at + 1])
        torch.testing.assert_close(changed[1][at + 1 :], preceding[at + 1 :])
        assert not torch.allclose(changed[0][at + 1], following[at + 1], atol=1e-4)
        assert not torch.allclose(changed[1][at], preceding[at], atol=1e-4)


@pytest.mark.parametrize("change", [{"layers": 2}, {"bigram_embedding": 4}, "bert"])
def test_an_encoder_that_would_show_it_is_refused(preset, bert, change):
    with pytest.raises(CgedError, match="shows it the token"):
        Network(preset(encoder=bert if change == "bert" else change, heads=HEADS), VOCABULARIES)


def test_a_learned_alpha_starts_at_1_and_does_not_collapse(preset, fit, files, tmp_path):
    multitask = preset(
        heads=HEADS,
        tagger={"weight": "learned"},
        data={"language_model": ["lang8"]},
        stages=[tiny.stage(10)],
        training={"patience": 10},
    )
    assert Network(multitask, VOCABULARIES).learned_weights() == {"tagger": 1.0}
    fit(multitask, files, tmp_path)
    log = [json.loads(line) for line in (tmp_path / "log.jsonl").read_text().splitlines()]
    assert min(entry["tagger_weight"] for entry in log) > 0.8
    # Its best value is 1 / loss, so it rises as the tagger learns.
    assert log[-1]["tagger_weight"] > 1.2
    assert log[-1]["language_model_loss"] < 0.8 * log[0]["language_model_loss"]
