import pytest

from cged.datasets.align.pairs import WINDOW, paired_sentences, read_pair_file
from cged.errors import InputError

ROWS = [("猫是很胖。", "猫很胖。"), ('"他"跑的快,对吧', '"他"跑得快,对吧')]
TABBED = "".join(f"{old}\t{new}\n" for old, new in ROWS)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (TABBED, "utf-8"),
        (TABBED.replace("\n", "\t\r\n\t\t\r\n"), "utf-16"),
        ("第三周作业\n\n原句\t改句\n" + TABBED, "gb18030"),
        ("Source\tTarget\n" + TABBED, "utf-8-sig"),
        ("修改後\t姓名\t原文\n" + "".join(f"{new}\t甲\t{old}\n" for old, new in ROWS), "utf-8"),
        (TABBED.replace("\t", ";"), "utf-8"),
        ('猫是很胖。,猫很胖。\n"""他""跑的快,对吧","""他""跑得快,对吧"\n', "utf-8"),
        ("".join(f"7\t1\t{old}\t{new}\n" for old, new in ROWS), "utf-8"),
    ],
)
def test_pair_files_as_people_save_them(tmp_path, content, encoding):
    (path := tmp_path / "pairs.txt").write_bytes(content.encode(encoding))
    assert [(row.text, *row.corrections) for row in read_pair_file(path)] == ROWS


def test_a_row_without_its_correction_is_named(tmp_path, caplog):
    (path := tmp_path / "pairs.txt").write_text(TABBED + "还没改。\t\n", encoding="utf-8")
    assert len(list(read_pair_file(path))) == 2
    assert "pairs.txt:3: skipped 1 row" in caplog.text


def test_an_essay_is_no_pair_file(tmp_path):
    (path := tmp_path / "essay.txt").write_text("猫是很胖。\n", encoding="utf-8")
    with pytest.raises(InputError, match="--corrected"):
        read_pair_file(path)


def test_sentences_stay_together_where_either_version_joins_them():
    old, new = "猫是很胖。它爱睡。它爱吃。再见！", "猫很胖。它爱睡，也爱吃。再见！"
    assert list(paired_sentences(old, new)) == [
        ("猫是很胖。", "猫很胖。"),
        ("它爱睡。它爱吃。", "它爱睡，也爱吃。"),
        ("再见！", "再见！"),
    ]


def test_a_text_of_many_windows_stays_in_step():
    rows = [(f"第{n}只猫是很胖。", f"第{n}只猫很胖。") for n in range(WINDOW // 3)]
    old, new = ("\n".join(side) for side in zip(*rows, strict=True))
    assert list(paired_sentences(old, new)) == rows
