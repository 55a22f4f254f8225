import pytest

from cged.diagnosis.fixes import marker
from cged.diagnosis.fixes.choosing import Wanted
from cged.diagnosis.folder import read_config, read_vocabularies
from cged.diagnosis.runner import Runner
from cged.text.sentences import sentences
from tests.diagnosis.frozen import MODEL_V3

TEXT = "我昨天去了了学校。他上午看了电影。我门昨天去了学校。"


@pytest.fixture
def marked(monkeypatch):
    """Each sentence's marks when none reaches its threshold, and how many were weighed in full."""
    config, vocabularies = read_config(MODEL_V3), read_vocabularies(MODEL_V3)
    readings = Runner(MODEL_V3, config, vocabularies).read(list(sentences(TEXT, config.text)))
    strict = {"sentence_threshold": 2.0, "helpful_threshold": 0.5}
    point = config.operating_point.model_copy(update=strict)
    own = marker.Marker(
        MODEL_V3, config.model_copy(update={"operating_point": point}), vocabularies
    )
    counts, all_leads = [], marker.all_leads
    monkeypatch.setattr(marker, "all_leads", lambda r, k: counts.append(len(r)) or all_leads(r, k))
    return lambda **wanted: (own.marks(readings, Wanted(**wanted)), counts[-1])


def test_a_clean_sentence_is_passed_over_and_a_helpful_fix_is_not(marked):
    (usual, weighed), (every, _) = marked(), marked(min_confidence=0)
    assert ([len(marks) for marks in usual], weighed) == ([1, 0, 1], 2)
    for (mark,), (same, *_) in zip(usual[::2], every[::2], strict=True):
        assert mark.best.span == same.best.span
        assert mark.best.helps == pytest.approx(same.best.helps, abs=1e-5)


@pytest.mark.parametrize("wanted", [{"min_confidence": 0.1}, {"for_correction": True}])
def test_none_is_passed_over_at_other_settings(marked, wanted):
    assert marked(**wanted)[1] == 3
