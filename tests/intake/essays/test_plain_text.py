import pytest

from tests.intake.essay_files import ESSAY, OTHER, THIRD, refusal, texts, upload

TRADITIONAL = "我們昨天去了了學校，看見很多朋友。\r\n他的中文說得很好，可是不會寫漢字。\r\n"
NUMBERED = f"1\t{ESSAY}\n2\t{OTHER}\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
def test_the_text_is_the_file_as_given_in_any_encoding(encoding):
    (document,) = upload("甲.txt", TRADITIONAL.encode(encoding))
    assert (document.id, document.text, document.student.name) == ("甲.txt", TRADITIONAL, "甲")


def test_a_few_broken_bytes_get_a_notice_and_many_a_refusal(caplog):
    good = (ESSAY * 20 + "\n").encode()
    (document,) = upload("a.txt", good + b"\xff" + good)
    assert document.text.count(ESSAY) == 40
    assert "a.txt:2" in caplog.text
    assert "1%" in refusal(upload("a.txt", good + b"\xff" * 100))


def test_numbered_paragraphs_are_a_list_with_a_notice_unless_overridden(caplog):
    assert texts(upload("a.txt", NUMBERED, layout="essay")) == {"a.txt": NUMBERED}
    assert texts(upload("a.txt", NUMBERED, layout="list")) == {"1": ESSAY, "2": OTHER}
    assert not caplog.text
    assert texts(upload("a.txt", NUMBERED)) == {"1": ESSAY, "2": OTHER}
    assert "a.txt: read as a list" in caplog.text
    assert "--layout essay" in caplog.text


def test_the_shared_tasks_lines_need_no_notice(caplog):
    assert texts(upload("a.txt", f"(sid=007)\t{ESSAY}\n")) == {"007": ESSAY}
    assert not caplog.text


def test_one_essay_a_line_is_one_essay_with_a_notice_unless_overridden(caplog):
    text = f"{ESSAY}\n\n{OTHER}\n"
    assert texts(upload("a.txt", text, layout="lines")) == {"a.txt:1": ESSAY, "a.txt:3": OTHER}
    assert not caplog.text
    assert texts(upload("a.txt", text)) == {"a.txt": text}
    assert "--layout lines" in caplog.text


def test_an_ordinary_essay_gets_no_notice(caplog):
    text = f"我的周末\n\u3000\u3000{ESSAY}\n\u3000\u3000{OTHER}\n"
    assert texts(upload("a.txt", text)) == {"a.txt": text}
    assert not caplog.text


def test_a_title_above_numbered_lines_is_one_essay_with_a_notice(caplog):
    assert texts(upload("a.txt", f"造句\n{NUMBERED}")) == {"a.txt": f"造句\n{NUMBERED}"}
    assert "--layout list" in caplog.text


@pytest.mark.parametrize("layout", ["auto", "list"])
def test_a_line_without_an_id_is_named_and_the_rest_are_read(layout):
    lines = [f"u{number}\t{ESSAY}" for number in range(20)]
    lines.insert(2, THIRD)
    documents = upload("a.txt", "\n".join(lines), layout=layout)
    assert refusal([documents.pop(2)]).startswith("line 3: ")
    assert texts(documents) == {f"u{number}": ESSAY for number in range(20)}


@pytest.mark.parametrize("separator", ["\t", ","])
def test_a_sheet_saved_as_text_is_a_sheet(separator, caplog):
    rows = [["学号", "姓名", "作文"], ["1", "甲", ESSAY]]
    data = "\r\n".join(map(separator.join, rows)).encode("utf-16")
    assert texts(upload("a.txt", data)) == {"甲": ESSAY}
    assert "read as a sheet" in caplog.text


def test_a_list_that_a_spreadsheet_quoted():
    assert texts(upload("a.txt", f'"a"\t"{ESSAY}"\n')) == {"a": ESSAY}


def test_pairs_are_not_taken_for_ids_and_texts():
    assert [d.text for d in upload("a.txt", f"1\t1\t{ESSAY}\t{OTHER}\n")] == [ESSAY]


@pytest.mark.parametrize("row", ["{text}\t{id}\n", "{id},{text},85\n", "{id};{text}\n"])
def test_other_columns_are_one_essay_with_a_notice_that_helps(row, caplog):
    entries = {"u1": ESSAY, "u2": OTHER}
    text = "".join(row.format(id=name, text=essay) for name, essay in entries.items())
    assert texts(upload("a.txt", text)) == {"a.txt": text}
    assert "save it as .csv" in caplog.text
    assert [document.text for document in upload("a.csv", text)] == [ESSAY, OTHER]
