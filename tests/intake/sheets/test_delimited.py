import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cged
from tests.intake.essay_files import ESSAY, OTHER, refusal, texts, upload


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|", ", "])
def test_any_separator_and_encoding(separator, encoding):
    text = f"姓名{separator}作文\r\n甲{separator}{ESSAY}\r\n"
    assert texts(upload("a.csv", text.encode(encoding))) == {"甲": ESSAY}


def test_a_declared_separator():
    assert texts(upload("a.csv", f"sep=;\r\n甲;{ESSAY},好\r\n")) == {"甲": f"{ESSAY},好"}


@given(st.lists(st.text('我去学校。,;|"\t', max_size=30), min_size=1), st.sampled_from(",;\t"))
def test_what_a_spreadsheet_saves_comes_back(endings, separator):
    rows = [[f"s{number}", ESSAY + ending] for number, ending in enumerate(endings)]
    csv.writer(output := io.StringIO(), delimiter=separator).writerows([["姓名", "作文"], *rows])
    assert texts(upload("a.csv", output.getvalue())) == dict(rows)


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_stray_quotation_mark_swallows_no_other_essay(separator):
    rows = [["姓名", "作文"], ["甲", f'"{ESSAY}'], ["乙", f'他说"好"{OTHER}']]
    assert texts(upload("a.csv", "\n".join(map(separator.join, rows)))) == dict(rows[1:])


def test_an_unclosed_cell_among_quoted_ones_is_named_by_line():
    assert refusal(upload("a.csv", f'姓名,作文\n甲,"{ESSAY}"\n乙,"{OTHER}\n')).startswith("line 3")


def test_unquoted_commas_cut_no_essay_short():
    assert texts(upload("a.csv", f"姓名,作文\n甲,你好, {ESSAY}\n")) == {"甲": f"你好, {ESSAY}"}
    bad, good = upload("a.csv", f"作文,姓名\n你好,{ESSAY},甲\n{OTHER},乙\n")
    assert refusal([bad]).startswith("line 2")
    assert (good.id, good.text) == ("乙", OTHER)


def test_a_very_long_cell_is_whole():
    assert texts(upload("a.csv", f"姓名,作文\n甲,{ESSAY * 10_000}\n")) == {"甲": ESSAY * 10_000}


def test_a_corpus_named_tsv_is_still_a_corpus(tmp_path):
    (tmp_path / "a.tsv").write_text("She\tc\ngo\ti\nhome\tc\n\nYes\tc\n", encoding="utf-8")
    assert [len(document.mistakes) for document in cged.read(tmp_path / "a.tsv")] == [1, 0]
