import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from cged.text.features import Vocabulary, encode
from cged.training.encoders.dropout import QuickDropout
from cged.training.encoders.gated import Gated
from cged.training.encoders.recurrence import run_lstm
from cged.training.network import to_tensors


@given(st.lists(st.integers(1, 7), min_size=1, max_size=4), st.integers(1, 2))
def test_the_training_path_equals_a_packed_lstm(lengths, layers):
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(3, 4, layers, batch_first=True, bidirectional=True)
    vectors, lengths = torch.randn(len(lengths), max(lengths), 3), torch.tensor(lengths)
    with torch.no_grad():
        packed = run_lstm(lstm, vectors, lengths)
    torch.testing.assert_close(run_lstm(lstm, vectors, lengths), packed)


@given(st.lists(st.lists(st.text("abAB1", min_size=1, max_size=9), min_size=1), min_size=1))
def test_a_gated_sentence_trains_on_the_states_that_it_has_alone(batch):
    torch.manual_seed(0)
    vocabularies = {"tokens": Vocabulary(["a", "b", "ab", "0"]), "letters": Vocabulary("abA")}
    encoder = Gated(vocabularies, embedding=4, hidden=3, letter_embedding=2, letter_hidden=2)

    def states(sentences):
        return encoder(to_tensors(encode(sentences, vocabularies), torch.device("cpu")))

    for words, together in zip(batch, states(batch), strict=True):
        with torch.no_grad():
            torch.testing.assert_close(together[: len(words) + 2], states([words])[0])


def test_dropout_drops_its_share_and_keeps_the_mean_only_in_training():
    torch.manual_seed(0)
    dropout, ones = QuickDropout(0.25), torch.ones(100_000)
    dropped = dropout(ones)
    assert float((dropped == 0).float().mean()) == pytest.approx(0.25, abs=0.01)
    assert float(dropped.mean()) == pytest.approx(1, abs=0.01)
    assert dropout.eval()(ones).equal(ones)
