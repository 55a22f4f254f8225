import pytest

from cged.grammar.dictionary import pinyin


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
