import torch

from cged.training.encoders.narrowing import narrowed
from tests.training import tiny
from tests.training.export.support import BATCH, BILSTM, assert_rows_match, build, in_torch


def test_the_units_that_nothing_reads_are_the_ones_to_go(preset):
    wide, narrow = (
        build(preset(encoder=BILSTM | {"hidden": hidden}, heads=tiny.CORRECTING))
        for hidden in (32, 21)
    )
    weights, wanted = wide.state_dict(), narrow.state_dict()
    forward, backward = torch.arange(11) * 3, torch.arange(11) * 2 + 1
    for name, matrix in weights.items():
        if "weight_hh" in name:
            matrix[:, backward if name.endswith("reverse") else forward] = 0
        elif matrix.shape[1:] != wanted[name].shape[1:]:
            matrix[:, torch.cat([forward, backward + 32])] = 0
    narrow.load_state_dict(narrowed(weights, wanted))
    assert_rows_match(in_torch(wide, BATCH), lambda batch: in_torch(narrow, batch), 1e-5)


def test_a_network_of_the_same_width_keeps_every_weight(preset):
    weights = build(preset(encoder=BILSTM)).state_dict()
    assert all(tensor is weights[name] for name, tensor in narrowed(weights, weights).items())
