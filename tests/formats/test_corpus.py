from pathlib import Path

import pytest

from cged.annotation import Document, Mistake, corrected
from cged.errors import InputError
from cged.formats.corpus import parse_corpus, read_corpus, with_texts

SAMPLE = Path(__file__).parents[2] / "corpora" / "sample"


@pytest.mark.parametrize(
    "essay",
    [
        "",
        "我的周末\n\n我去了了学校。\n",
        "\t第一段。\n\t第二段。\n",
        "我的计划\n1\t学汉语。\n2\t去中国。\n",
        "亲爱的老师，\n",
        "春天来了,\n花开了,\n",
        "# 我的家\n# 我的学校\n",
        "我学会了<TEXT id=1>这个标签。",
        "你好，\t我是学生。",
    ],
)
def test_an_essay_is_no_corpus(essay):
    assert parse_corpus(essay, "essay.txt") is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n我是一篇作文。\n", "a.xml:2: expected CGED XML"),
        ("x\n1, correct\n", "a.xml:1: expected"),
    ],
)
def test_a_corpus_file_that_does_not_fit_is_named_by_line(tmp_path, text, message):
    (tmp_path / "a.xml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        list(read_corpus(tmp_path / "a.xml"))


def test_texts_and_truth_are_joined_by_id():
    mistakes = (Mistake(0, 1, "S"),)
    truth = [Document("lost", None), Document("a", None, mistakes)]
    assert with_texts(truth, [Document("a", "甲"), Document("b", "乙")]) == [
        Document("a", "甲", mistakes),
        Document("b", "乙", checked=False),
        Document("lost", None),
    ]


def test_the_sample_gold_holds_the_sample_essays():
    gold = list(read_corpus(SAMPLE / "gold.xml"))
    assert all(unit.corrections == (corrected(unit.text, unit.mistakes),) for unit in gold)
    essays = list((SAMPLE / "essays").glob("*.txt"))
    assert len(essays) == 6
    for essay in essays:
        _title, *paragraphs = essay.read_text(encoding="utf-8").split()
        assert "".join(paragraphs) == "".join(u.text for u in gold if u.id.startswith(essay.stem))


def test_the_2020_xml_agrees_with_its_text_and_truth_files(corpora):
    folder = corpora / "zh" / "cged2020"
    xml = {unit.id: unit for unit in read_corpus(folder / "test_truth_2020mk.xml")}
    lines = with_texts(
        read_corpus(folder / "truth_2020-m.txt"), read_corpus(folder / "test_2020-m.txt")
    )
    assert len(xml) == len(lines) == 1457
    assert all(xml[unit.id].text.strip() == unit.text.strip() for unit in lines)
    assert all(set(unit.mistakes) <= set(xml[unit.id].mistakes) for unit in lines)


@pytest.mark.parametrize(
    ("unit", "blank"),
    [
        (
            '<DOC><TEXT id="{}">好</TEXT></DOC>',
            '<TEXT id="">\n\n</TEXT><CORRECTION>\n</CORRECTION>',
        ),
        ('<TEXT id="{}">好</TEXT>', '<TEXT>\u3000</TEXT><ERROR start_off="" type="R"></ERROR>'),
        ('<SENTENCE id="{}">好</SENTENCE>', '<SENTENCE id=" "></SENTENCE>'),
        ("(sid={})\t好", "(sid=)\t"),
        ("{}, correct", ", correct"),
    ],
)
def test_a_blank_unit_without_an_id_is_skipped_with_a_notice(unit, blank, tmp_path, caplog):
    path = tmp_path / "gold"
    path.write_text(f"{unit.format('a')}\n{blank}\n{unit.format('b')}\n", encoding="utf-8")
    assert [(found.id, found.mistakes) for found in read_corpus(path)] == [("a", ()), ("b", ())]
    assert caplog.messages == [f"{path}:2: skipped a blank unit that has no id"]
