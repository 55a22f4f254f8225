from cged.annotation import Mistake
from cged.grammar.catalogue import points
from cged.grammar.explaining import describe, explain, with_points


def explained(text, start, end, fix, language="en"):
    (mark,) = with_points(text, [Mistake(start, end, "S", suggestions=(fix,))])
    return explain(text, mark, language)


def test_the_explanation_has_the_students_own_word_and_the_fixs_pinyin():
    explanation = explained("我买了二本书。", 3, 4, "两")
    assert explanation.point == "liang-measure"
    assert explanation.text.startswith('Before a measure word such as 本, "two" is 两.')
    assert explanation.text.endswith("两 (liǎng).")


def test_an_explanation_follows_the_students_script():
    explanation = explained("我們買了二張票。", 4, 5, "兩", "zh")
    assert explanation.name == "量詞前用「兩」"
    assert explanation.why.startswith("在「張」這樣的量詞前面")
    assert "such as 張" in explained("我們買了二張票。", 4, 5, "兩").why


def test_a_wrong_character_has_the_meaning_of_both():
    meanings = explained("他己经走了。", 1, 3, "已经").meanings
    assert meanings == ("己 (jǐ): self", "已 (yǐ): already", "已经 (yǐjīng): already")


def test_a_measure_word_is_said_to_be_for_its_nouns():
    assert "條 is for long things" in explained("我買了一張魚。", 4, 5, "條").text


def test_the_point_tells_which_reading_is_meant():
    assert explained("他跑的很快。", 2, 3, "得").pinyin == "de"
    assert explained("他慢慢的走了。", 3, 4, "地").pinyin == "de"


def test_two_halves_of_one_fix_share_its_point():
    halves = [
        Mistake(1, 1, "M", suggestions=("跟",)),
        Mistake(1, 5, "W", suggestions=("我握了手",)),
    ]
    assert [mark.point for mark in with_points("他握手了我。", halves)] == ["separable-object"] * 2


def test_separate_mistakes_keep_their_own_points_and_order():
    marks = [Mistake(3, 4, "S", suggestions=("两",)), Mistake(1, 2, "S", suggestions=("没",))]
    assert [mark.point for mark in with_points("我不有二个。", marks)] == [
        "liang-measure",
        "mei-you",
    ]


def test_a_point_already_chosen_is_kept():
    mark = Mistake(2, 3, "S", suggestions=("两",), point="measure-choice")
    assert with_points("我有二个。", [mark]) == (mark,)


def test_an_unknown_point_has_no_explanation():
    assert explain("我", Mistake(0, 1, "S", point="from-a-later-release"), "en") is None
    assert explain("我", Mistake(0, 1, "S"), "en") is None
    assert describe("from-a-later-release", "zh") is None


def test_every_point_is_described_with_its_slots_filled():
    for id in points():
        for language in ("en", "zh"):
            assert set("{|}").isdisjoint(describe(id, language).text), id
