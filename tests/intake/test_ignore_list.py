import pytest

from cged.errors import InputError
from cged.intake.ignore_list import read_terms
from tests.intake.essay_files import workbook


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_terms_as_people_type_them(tmp_path, encoding):
    text = '# 同学的名字\r\n 阿卜杜拉\u3000\r\n\r\n微信、支付宝，"New York"\r\n微信\r\n'
    (tmp_path / "names.txt").write_bytes(text.encode(encoding))
    assert read_terms(tmp_path / "names.txt") == ["阿卜杜拉", "微信", "支付宝", "New York"]


def test_a_file_that_is_no_list_is_named(tmp_path):
    (tmp_path / "names.xlsx").write_bytes(workbook([["阿卜杜拉"]]))
    with pytest.raises(InputError, match=r"save the terms as \.txt"):
        read_terms(tmp_path / "names.xlsx")
    with pytest.raises(InputError, match=r"absent\.txt: cannot be read"):
        read_terms(tmp_path / "absent.txt")
