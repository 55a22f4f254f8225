import pytest

from cged.scoring.helping import helps, helps_alone


@pytest.mark.parametrize(
    ("fixed", "expected"),
    [
        ("我没有钱了了", True),
        ("我不有钱了", True),
        ("我没有钱了", True),
        ("我有钱了了", False),
        ("我不没有钱了了", False),
        ("我别有钱了了", False),
        ("我不有钱了了", False),
    ],
)
def test_a_fix_helps_only_if_all_of_it_is_on_the_way(fixed, expected):
    assert helps("我不有钱了了", fixed, ["我不有钱了了吗", "我没有钱了"]) == expected


@pytest.mark.parametrize(
    ("fixed", "alone"),
    [
        ("我也从明天以来学习。", True),
        ("我从明天以来学习。", False),
        ("也我从明天开来学习。", False),
    ],
)
def test_half_a_fix_helps_but_not_alone(fixed, alone):
    text, references = "也我从明天以来学习。", ["我也从明天开始学习。"]
    assert helps_alone(text, fixed, references) == alone
    assert helps(text, "也我从明天开来学习。", references)
