from math import log
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cged.diagnosis.fixes.evidence import evidence
from cged.diagnosis.fixes.leads import all_leads
from cged.diagnosis.fixes.proposing import propose
from cged.diagnosis.folder import AnswerBonuses
from tests.diagnosis.fixes.support import KNOWS, heard

SPANS = (1, 2, "S", 0.6), (5, 6, "R", 0.3), (6, 7, "R", 0.2), (1, 2, "R", 0.1), (3, 3, "M", 0.05)


def rows(*readings):
    names, table = evidence(propose(all_leads(readings, KNOWS), KNOWS, AnswerBonuses()), KNOWS)
    return [dict(zip(names, row, strict=True)) for row in table.tolist()]


@pytest.mark.parametrize(
    ("fix", "expected"),
    [
        (0, {"is S": 1, "size": log(2), "same sound": 1, "same length": 1, "doubled": 0}),
        (0, {"rival span": 0.6, "span nearby": 0.05, "span elsewhere": 0.3, "length": log(8)}),
        (0, {"new character": -1, "word gain": 15, "was a word": 0, "makes a word": 1}),
        (0, {"past replacements": log(8), "most wrong token": log(4), "opens a clause": 0}),
        (1, {"rival span": 0, "span nearby": 0.2, "span elsewhere": 0.6, "all spans": log(2.25)}),
        (1, {"same result probability": 0.5, "doubled": 1, "了": 1, "new character": -12}),
        (2, {"closes a clause": 1, "characters removed": log(2), "characters added": 0, "的": 0}),
        (4, {"is M": 1, "size": 0, "我你他她它们": 1, "same length": 0, "same sound": 0}),
    ],
)
def test_each_piece_has_its_value(fix, expected):
    reading = heard("我门已经来了了。", {1: ("们", -1)}, *SPANS)
    reading.wrong[1] = 0.8
    found = rows(reading)[fix]
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@st.composite
def readings(draw):
    text = draw(st.text("我门们己经来了，", min_size=1, max_size=9))
    places = st.integers(0, len(text) - 1)
    others = draw(st.dictionaries(places, st.tuples(st.sampled_from("们已家"), st.floats(-6, 0))))
    spans = draw(st.sets(st.tuples(places, st.integers(1, 5), st.sampled_from("RSMW")), max_size=4))
    ends = [(at, at if k == "M" else min(at + size, len(text)), k) for at, size, k in sorted(spans)]
    return heard(text, others, *((*span, 0.3) for span in dict.fromkeys(ends)))


@given(st.lists(readings(), min_size=2, max_size=4))
def test_evidence_does_not_depend_on_the_other_sentences(batch):
    together = rows(*batch)
    assert together == [row for reading in batch for row in rows(reading)]
    with patch("cged.diagnosis.fixes.evidence._FIXES_AT_ONCE", 3):
        assert rows(*batch) == together
    assert np.isfinite([list(row.values()) for row in together]).all()
