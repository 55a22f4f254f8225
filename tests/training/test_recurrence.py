import torch
from hypothesis import given
from hypothesis import strategies as st

from cged.training.encoders.recurrence import run_lstm


@given(st.lists(st.integers(1, 7), min_size=1, max_size=4), st.integers(1, 2))
def test_the_training_path_equals_a_packed_lstm(lengths, layers):
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(3, 4, layers, batch_first=True, bidirectional=True)
    vectors, lengths = torch.randn(len(lengths), max(lengths), 3), torch.tensor(lengths)
    with torch.no_grad():
        packed = run_lstm(lstm, vectors, lengths)
    torch.testing.assert_close(run_lstm(lstm, vectors, lengths), packed)
