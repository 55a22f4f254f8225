from hypothesis import given
from hypothesis import strategies as st

from cged.annotation import Document
from cged.intake.unique_ids import with_unique_ids


def ids(names):
    return [document.id for document in with_unique_ids(Document(name, "") for name in names)]


def test_only_exact_repeats_are_numbered():
    names = ["a", "A", "a (2)", "007", "7", "\udc80", "a\0b"]
    assert ids([*names, "a", "a"]) == [*names, "a (3)", "a (4)"]


@given(st.lists(st.sampled_from(["a", "a (2)", "a (2) (2)", ""])))
def test_no_two_are_equal(names):
    assert len(set(ids(names))) == len(names)
