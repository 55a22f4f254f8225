import pytest

from cged.diagnosis.model_folder.versions import read_config, read_vocabularies
from cged.diagnosis.pipeline import Pipeline
from cged.diagnosis.proposers.tagger.proposing import Tagger
from cged.diagnosis.proposers.tagger.runner import Runner
from cged.diagnosis.selecting import Wanted
from cged.text.sentences import sentences
from tests.diagnosis.frozen import MODEL_V3

TEXT = "我昨天去了了学校。他上午看了电影。我门昨天去了学校。"


@pytest.fixture
def marked(monkeypatch):
    """Each sentence's edits when none reaches its threshold, and how many sentences got any."""
    config, vocabularies = read_config(MODEL_V3), read_vocabularies(MODEL_V3)
    found = Runner(MODEL_V3, config, vocabularies).predict(list(sentences(TEXT, config.text)))
    strict = {"sentence_threshold": 2.0, "shown_threshold": 0.5, "least_doubt": 0.7}
    point = config.operating_point.model_copy(update=strict)
    own = Pipeline(MODEL_V3, config.model_copy(update={"operating_point": point}), vocabularies)
    counts, propose = [], Tagger.propose
    monkeypatch.setattr(Tagger, "propose", lambda t, p: counts.append(len(p)) or propose(t, p))
    return lambda **wanted: (own.edits(found, Wanted(**wanted), None), counts[-1])


def test_a_clean_sentence_is_passed_over_and_a_likely_fix_is_not(marked):
    (usual, reranked), (every, _) = marked(), marked(min_confidence=0)
    assert ([bool(edits) for edits in usual], reranked) == ([True, False, True], 2)
    for (edit, *_), (same, *_) in zip(usual[::2], every[::2], strict=True):
        assert edit.applied() == same.applied()
        assert edit.chance == pytest.approx(same.chance, abs=1e-5)


@pytest.mark.parametrize(
    "wanted", [{"min_confidence": 0.1}, {"min_chance": 0.1}, {"for_correction": True}]
)
def test_none_is_passed_over_at_other_settings(marked, wanted):
    assert marked(**wanted)[1] == 3
