import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from cged.diagnosis.arrays import Alphabet, KeyTable, code_points, leaders


def test_a_key_table_agrees_with_a_dict_where_keys_share_slots():
    random = np.random.default_rng(0)
    keys = np.unique(random.integers(0, 40_000, 4000))
    known = dict(zip(keys.tolist(), random.random(len(keys)), strict=True))
    table = KeyTable(keys, np.array(list(known.values())), -1)
    assert table.get(np.arange(50_000)).tolist() == [known.get(key, -1) for key in range(50_000)]


@given(st.lists(st.tuples(st.integers(0, 3), st.floats(-9, 9))), st.integers(1, 3))
def test_the_leaders_are_each_groups_highest(pairs, most):
    pairs.sort(key=lambda pair: pair[0])
    groups, values = np.array(pairs).reshape(-1, 2).T
    ranked = sorted(pairs, key=lambda pair: -pair[1])
    expected = [pair for g in range(4) for pair in [p for p in ranked if p[0] == g][:most]]
    assert [pairs[at] for at in leaders(groups, values, most)] == expected


def test_an_alphabet_finds_only_whole_entries():
    alphabet = Alphabet(["<pad>", "<unk>", "我", "你们"], 1)
    assert alphabet.ids(code_points("我你<\0𠮷\ud800")).tolist() == [2, 1, 1, 0, 1, 1]
