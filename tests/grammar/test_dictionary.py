import pytest

from cged.grammar.dictionary import known_entries, pinyin


@pytest.mark.parametrize(
    ("text", "spelled"),
    [
        ("两", "liǎng"),
        ("已經", "yǐjīng"),
        ("银行", "yínháng"),
        ("东西", "dōngxi"),
        ("女儿", "nǚ'ér"),
        ("我也会", "wǒ yě huì"),
        ("六", "liù"),
        ("走", "zǒu"),
        ("的", "de"),
        ("长", None),
        ("很长", None),
        ("ok", None),
        ("", None),
    ],
)
def test_pinyin_is_right_or_absent(text, spelled):
    assert pinyin(text) == spelled


@pytest.mark.parametrize(
    ("word", "meanings"),
    [
        ("年", ["year"]),
        ("鸟", ["bird"]),
        ("長", ["long", "to grow"]),
        ("猫", ["cat"]),
        ("烟雾", ["smoke"]),
        ("淋", []),
    ],
)
def test_only_meanings_that_a_learner_could_intend_are_shown(word, meanings):
    assert [entry.meaning for entry in known_entries(word)] == meanings
