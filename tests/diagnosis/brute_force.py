"""A CRF by listing every tag sequence."""

from itertools import pairwise, product

import numpy as np


def legal(names):
    return all(
        not name.startswith("I-") or before[2:] == name[2:]
        for before, name in pairwise(["O", *names])
    )


def path_probabilities(labels, scores, start, transitions, end):
    """For one sentence, the probability of each legal path."""
    paths = [
        path
        for path in product(range(len(labels)), repeat=len(scores))
        if legal([labels[tag] for tag in path])
    ]
    totals = np.array(
        [
            start[path[0]]
            + sum(scores[position][tag] for position, tag in enumerate(path))
            + sum(transitions[before][tag] for before, tag in pairwise(path))
            + end[path[-1]]
            for path in paths
        ],
        dtype=np.float64,
    )
    weights = np.exp(totals - totals.max())
    return dict(zip(paths, weights / weights.sum(), strict=True))


def spans_of(labels, path):
    """The first position, last position and B tag of each span."""
    for first, tag in enumerate(path):
        if labels[tag].startswith("B-"):
            last = first
            while last + 1 < len(path) and labels[path[last + 1]].startswith("I-"):
                last += 1
            yield first, last, tag
