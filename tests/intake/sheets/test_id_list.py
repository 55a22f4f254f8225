import pytest

from tests.intake.essay_files import ESSAY, OTHER, THIRD, refusal, texts, upload

LIST = {"u1": ESSAY, "u2": OTHER}


def listed(entries, ending="", id_="{}"):
    return "".join(f"{id_.format(name)}\t{text}{ending}\n" for name, text in entries.items())


@pytest.mark.parametrize("layout", ["auto", "list"])
@pytest.mark.parametrize("id_", ["{}", "(sid={})"])
@pytest.mark.parametrize(
    "title", ["我的周末\t\n", "Export\t\t\n\t\n", "三班，周五交。\t\n2024-03-01\t\n"]
)
def test_a_padded_title_is_no_entry(title, id_, layout, caplog):
    assert texts(upload("a.txt", title + listed(LIST, id_=id_), layout=layout)) == LIST
    assert "read as a title" in caplog.text


def test_a_bare_title_above_a_long_list_is_no_failure_but_a_bare_sentence_is():
    entries = {f"u{number}": ESSAY for number in range(20)}
    assert texts(upload("a.txt", "三班作文\n" + listed(entries))) == entries
    assert refusal(upload("a.txt", f"{THIRD}\n" + listed(entries))[:1]).startswith("line 1: ")


@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
@pytest.mark.parametrize("ids", [["u0", "u1", "u2"], ["100", "1", "2"], ["某小明", "甲", "乙"]])
def test_a_first_id_without_a_text_is_still_listed(name, ids):
    entries = dict(zip(ids, ["", ESSAY, OTHER], strict=True))
    assert texts(upload(name, listed(entries))) == entries


@pytest.mark.parametrize("id_", ["{}", "(sid={})"])
@pytest.mark.parametrize(
    "rows",
    [
        {"u1": f"{ESSAY}\t85", "u2": f"{OTHER}\t90"},
        {"u1": f"{ESSAY}\t", "u2": f"{OTHER}\t迟交"},
        {"u1": f"{ESSAY}\t85", "u2": f"{OTHER}\t90", "合计": "\t175"},
        {"u1": f"甲\t{ESSAY}", "u2": f"乙\t{OTHER}"},
    ],
)
def test_a_further_column_is_no_part_of_the_text(rows, id_, caplog):
    assert texts(upload("a.txt", listed(rows, id_=id_))) == LIST
    assert "--layout list" in caplog.text


def test_two_columns_of_prose_must_be_settled():
    both = listed(LIST, ending=f"\t{THIRD}")
    assert "--column" in refusal(upload("a.txt", both))
    assert texts(upload("a.txt", both, column="B")) == LIST
    assert upload("a.txt", both, layout="list")[0].text == f"{ESSAY}\t{THIRD}"


def test_a_tab_typed_in_a_text_stays_with_a_notice(caplog):
    entries = LIST | {"u3": f"{THIRD}\t{ESSAY}"}
    assert texts(upload("a.txt", listed(entries, id_="(sid={})"))) == entries
    assert not caplog.text
    assert texts(upload("a.txt", listed(entries))) == entries
    assert "a.txt:3: what follows a further tab" in caplog.text
