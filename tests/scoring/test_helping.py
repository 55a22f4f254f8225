import pytest

from cged.scoring.helping import helps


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
