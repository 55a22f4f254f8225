from cged.formats import decoding
from cged.formats.pairs import read_pairs

ROWS = "1\t2\t我很高心\t我很高兴\t我很开心\n1\t0\t你好\t\n\n"
ROWS += "2\t2\t少了\t一个\n3\t0\t多了\t一个\n4\tx\t坏\n"


def saved(tmp_path, text):
    (tmp_path / "pairs").write_text(text, encoding="utf-8")
    return tmp_path / "pairs"


def test_rows_with_a_wrong_n_are_skipped_and_counted_once(tmp_path, caplog):
    found = [(row.text, row.corrections, row.checked) for row in read_pairs(saved(tmp_path, ROWS))]
    assert found == [("我很高心", ("我很高兴", "我很开心"), False), ("你好", (), True)]
    (notice,) = caplog.messages
    assert "pairs:4: skipped 3 row" in notice


def test_plain_lines_are_correct_texts(tmp_path):
    rows = read_pairs(saved(tmp_path, "\u3000今天很冷。\r\n\r\n明天更冷。"))
    assert [(row.text, row.corrections) for row in rows] == [("今天很冷。", ()), ("明天更冷。", ())]


def test_the_first_row_comes_before_the_file_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "_BLOCK", 4096)
    path = saved(tmp_path, "1\t0\t你好\n" * 50_000)
    rows = read_pairs(path)
    assert next(rows).text == "你好"
    with path.open("a", encoding="utf-8") as file:
        file.write("2\t0\t再见\n")
    assert list(rows)[-1].text == "再见"


def test_rows_that_a_data_frame_saved(tmp_path):
    rows = read_pairs(saved(tmp_path, '"1"\t"1"\t"高心"\t"高兴"\n2.0\t1.0\t高心\t高兴\n'))
    assert [(row.text, row.corrections) for row in rows] == [("高心", ("高兴",))] * 2
