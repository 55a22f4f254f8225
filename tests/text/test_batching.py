from hypothesis import given
from hypothesis import strategies as st

from cged.text.batching import by_length


@given(st.lists(st.integers(1, 40)), st.integers(1, 100))
def test_every_sentence_is_in_one_batch_within_the_limit(lengths, limit):
    batches = list(by_length(lengths, limit))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    for batch in batches:
        assert len(batch) == 1 or len(batch) * max(lengths[index] for index in batch) <= limit


def test_like_lengths_go_together():
    assert list(by_length([9, 2, 10, 2, 3], 20)) == [[1, 3, 4], [0, 2]]
