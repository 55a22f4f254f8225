from cged.text.lexicon import dictionary, entry


def test_one_word_is_looked_up_as_the_whole_dictionary_has_it():
    words = sorted(dictionary())
    for word in (*words[::97], words[-1]):
        assert entry(word) == dictionary()[word]
    for unknown in ("", "我我我", "我 3", "\ud800", "\U0010ffff"):
        assert entry(unknown, (0, "?")) == (0, "?")
