from cged.diagnosis.model_folder.versions import read_vocabularies
from cged.text.features import TOKENIZER, encode, positions
from cged.text.word_pieces import word_pieces
from tests.diagnosis.frozen import ENGLISH_V5

VOCABULARIES = read_vocabularies(ENGLISH_V5)
BYTE_LEVEL = VOCABULARIES[TOKENIZER].entries[-1]


def test_a_piece_holds_the_space_that_a_writer_would_leave():
    found = word_pieces(["I", "walked", ",", "run", "n't", "'s", "'"], BYTE_LEVEL)
    assert [own[0] for own in found] == ["I", "Ġwalk", ",", "Ġr", "n", "'", "Ġ"]
    assert found[1] == ["Ġwalk", "ed"]


def test_a_long_word_has_three_pieces_and_a_special_token_is_text():
    assert word_pieces(["<pad>", "x" * 5000], BYTE_LEVEL) == [["<", "p", "a"], ["Ġ", "x", "x"]]


def test_each_word_is_read_at_its_first_piece():
    forms = ["I", "walked", "."]
    assert encode([forms], VOCABULARIES)["first_pieces"].tolist() == [[0, 1, 2, 4, 5]]
    assert positions(forms, VOCABULARIES) == 6
