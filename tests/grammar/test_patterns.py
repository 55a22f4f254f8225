import pytest

from cged.grammar.catalogue import points
from cged.grammar.patterns import Pattern, PatternSet


def made(source, text):
    found = PatternSet([Pattern.parse("point", source)]).matches(text)
    return [
        text[: match.span[0]] + match.written(form) + text[match.span[1] :]
        for match in found
        for form in match.pattern.forms
    ]


@pytest.mark.parametrize(
    ("source", "text", "wrongs"),
    [
        ("没 verb [>了]", "他没来。", ["他没来了。"]),
        ("没 verb [>了] !过", "他没来过。", []),
        ("<!第 [两>二|∅] (个本)", "两本", ["二本", "本"]),
        ("<!第 [两>二] (个本)", "第两本", []),
        ("[在 … 工作 > 312] $", "我在银行工作。", ["我工作在银行。"]),
        ("[在 … 工作 > 312] $", "我在银行工作了。", []),
        ("[在 … 工作 > 312] $|了", "我在银行工作。", ["我工作在银行。"]),
        ("虽然 … [但是>所以]", "虽然累，但是好", []),
        ("虽然 …… [但是>所以]", "虽然累，但是好", ["虽然累，所以好"]),
        ("^ [我 也 > 21]", "好，我也去", ["好，也我去"]),
        ("^ [我 也 > 21]", "叫我也去", []),
        ("[很>是] adjective -的", "很好的人", []),
        ("[很>是] 不? adjective -的", "很好，他的", ["是好，他的"]),
    ],
)
def test_what_a_pattern_makes(source, text, wrongs):
    assert made(source, text) == wrongs


def test_relating_finds_the_place_that_gives_the_wrong_text():
    pattern = Pattern.parse("point", "pointer [measure>measure]")
    right = "一本书和一张纸"
    assert pattern.relating(right, "一本书和一条纸").span == (5, 6)
    assert pattern.relating(right, "一条书和一条纸") is None
    assert pattern.relating(right, "一本书和一大纸") is None


@pytest.mark.parametrize("source", ["没 verb 了", "[我 也 > 31]"])
def test_a_malformed_pattern_is_refused_by_its_point(source):
    with pytest.raises(ValueError, match="some-point"):
        Pattern.parse("some-point", source)


def test_a_set_passes_over_most_patterns_but_none_that_matches():
    patterns = [pattern for point in points().values() for pattern in point.make][::5]
    chosen, tried = PatternSet(patterns), 0
    texts = [example.right for point in points().values() for example in point.examples]
    for text in texts:
        candidates = list(chosen.candidates(text))
        tried += len(candidates)
        matching = [pattern for pattern in patterns if any(pattern.matches(text))]
        assert [pattern for pattern in candidates if pattern in matching] == matching
    assert 0 < tried < 0.1 * len(patterns) * len(texts)
