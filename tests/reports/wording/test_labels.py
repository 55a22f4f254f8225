from typing import get_args

import pytest

from cged.annotation import Label, Mistake, MistakeType
from cged.reports.wording import labels


@pytest.mark.parametrize("lang", get_args(labels.Lang))
def test_every_type_and_label_has_a_name_of_its_own(lang):
    assert set(labels.KINDS[lang]) == {*get_args(MistakeType), *get_args(Label)}
    assert len({wording.name for wording in labels.KINDS[lang].values()}) == len(labels.KINDS[lang])


def test_a_label_says_more_than_the_type():
    assert labels.name(Mistake(0, 1, "S"), "zh") == "用词不当"
    assert labels.name(Mistake(0, 1, "S", label="wrong-character"), "zh") == "错别字"


@pytest.mark.parametrize(
    ("start", "end", "suggestions", "english", "chinese"),
    [
        (1, 2, [""], "delete “了”", "删去“了”"),
        (1, 1, ["的", "地"], "insert “的” or “地”", "补上“的”或“地”"),
        (1, 2, ["过", ""], "change to “过” or delete “了”", "改为“过”或删去“了”"),
        (1, 2, [], "", ""),
    ],
)
def test_suggestions_read_as_advice(start, end, suggestions, english, chinese):
    mistake = Mistake(start, end, "S", suggestions=suggestions)
    assert labels.fix(mistake, "去了", "en") == english
    assert labels.fix(mistake, "去了", "zh") == chinese
