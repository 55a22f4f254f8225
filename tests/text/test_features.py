from cged.diagnosis.model_folder.versions import vocabularies_of
from cged.text.features import END, PADDING, START, UNKNOWN, Vocabulary, encode


def test_sentences_are_framed_and_padded():
    vocabularies = {"tokens": Vocabulary("我去"), "bigrams": Vocabulary(["我去", "去</s>"])}
    arrays = encode([["我", "去"], ["猫"]], vocabularies)
    assert arrays["lengths"].tolist() == [4, 3]
    assert arrays["tokens"].tolist() == [[START, 4, 5, END], [START, UNKNOWN, END, PADDING]]
    assert arrays["bigrams"].tolist() == arrays["tokens"].tolist()


def test_words_lose_their_case_and_digits_but_their_spellings_do_not():
    letters = Vocabulary("Aa7")
    arrays = encode([["A7", "a7", "A7"]], {"tokens": Vocabulary(["a0"]), "letters": letters})
    assert arrays["tokens"].tolist() == [[START, 4, 4, 4, END]]
    spelt = arrays["spellings"][arrays["spelling_of"][0, 1:-1]]
    assert spelt.tolist() == [letters.ids("A7"), letters.ids("a7"), letters.ids("A7")]


def test_each_word_points_at_its_first_piece():
    pieces = Vocabulary(["walk", "##ed", "she", "n", "'", "t"])
    arrays = encode([["She", "walked", "n't", "ø"]], vocabularies_of({"pieces": pieces.entries}))
    expected = ["<s>", "she", "walk", "##ed", "n", "'", "t", "<unk>", "</s>"]
    assert [pieces.entries[index] for index in arrays["pieces"][0]] == expected
    assert arrays["first_pieces"].tolist() == [[0, 1, 2, 4, 7, 8]]


def test_the_longest_sentence_fits_an_encoders_positions():
    arrays = encode([["aaaaaaaaaa"] * 128], vocabularies_of({"pieces": ["a", "##a"]}))
    assert arrays["pieces"].shape[1] <= 512
