from itertools import pairwise

import numpy as np
import pytest
import torch

from cged.text.tags import LABELS
from cged.training.heads.crf import Crf, Labelling
from tests.diagnosis.brute_force import path_probabilities

CHINESE = LABELS["zh"]


def random_batch(lengths):
    torch.manual_seed(0)
    crf = Crf(CHINESE)
    with torch.no_grad():
        for parameter in crf.parameters():
            parameter += torch.randn_like(parameter)
    emissions = torch.randn(len(lengths), max(lengths), len(CHINESE), requires_grad=True)
    return crf, emissions, torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


@pytest.mark.parametrize("longest", [1, 2, 3, 4, 5, 6, 9, 10, 17, 34])
def test_the_loss_and_its_gradients_are_pytorch_crfs(longest):
    crf, emissions, mask = random_batch([longest, 1, (longest + 1) // 2])
    tags = torch.tensor([[0, 1, 2, 3, 6, 7, 7, 4] * 5] * 3)[:, :longest]
    ours = crf.cross_entropy(emissions, Labelling.certain(tags, mask, len(CHINESE)), mask)
    theirs = -crf(emissions, tags, mask)
    torch.testing.assert_close(ours, theirs)
    inputs = [emissions, *crf.parameters()]
    gradients = [torch.autograd.grad(x, inputs, materialize_grads=True) for x in (ours, theirs)]
    torch.testing.assert_close(*gradients, atol=1e-4, rtol=1e-4)


def test_the_posterior_equals_brute_force():
    lengths = [4, 1, 3]
    crf, emissions, mask = random_batch(lengths)
    parts = [p.tolist() for p in (crf.start_transitions, crf.transitions, crf.end_transitions)]
    tags, moves = np.zeros(emissions.shape), np.zeros((3, 8, 8))
    for row, length in enumerate(lengths):
        for path, p in path_probabilities(
            CHINESE, emissions[row, :length].tolist(), *parts
        ).items():
            tags[row, range(length), path] += p
            for move in pairwise(path):
                moves[row][move] += p
    with torch.no_grad():
        posterior = crf.posterior(emissions, mask)
    np.testing.assert_allclose(posterior.tags, tags, atol=1e-5)
    np.testing.assert_allclose(posterior.moves, moves, atol=1e-5)


def test_a_student_that_equals_its_teacher_has_nothing_to_learn():
    crf, emissions, mask = random_batch([7, 3])
    crf.cross_entropy(emissions, crf.posterior(emissions, mask), mask).backward()
    assert max(float(t.grad.abs().max()) for t in (emissions, *crf.parameters())) < 1e-5
