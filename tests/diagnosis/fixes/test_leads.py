import pytest

from cged.diagnosis.fixes.leads import strong_leads
from tests.diagnosis.fixes.support import KNOWS, heard


@pytest.mark.parametrize(
    ("others", "spans", "kept", "rivals"),
    [
        ({}, [(0, 1, "R", 0.5), (2, 3, "R", 0.4), (0, 1, "S", 0.3), (2, 3, "S", 0.2)], [0, 2], ""),
        ({1: ("们", -1)}, [], [], "们"),
        ({1: ("们", -3)}, [(1, 2, "R", 0.22)], [], ""),
        ({1: ("们", -3)}, [(0, 2, "S", 0.12), (1, 2, "S", 0.1)], [0], "们"),
        ({1: ("家", -1)}, [], [], ""),
        ({1: ("家", -0.5)}, [], [], "家"),
    ],
)
def test_a_strong_lead_needs_less_if_it_is_a_wrong_character(others, spans, kept, rivals):
    _, leads = strong_leads([heard("我来了。", {}), heard("我门来。", others, *spans)], KNOWS, 0.5)
    assert [span[:4] for span in leads.spans] == [spans[at] for at in kept]
    assert "".join(rival.right for rival in leads.rivals) == rivals
