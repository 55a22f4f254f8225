import pytest

from cged.annotation import Document
from cged.intake.reading import read_bytes
from cged.reports.causes import cause, is_stock
from cged.text.language import reason_not_checked


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("blank.txt", b""),
        ("photo.png", b"\x89PNG"),
        ("old.doc", b"\xd0\xcf\x11\xe0"),
        ("a.wps", b"\xd0\xcf\x11\xe0"),
        ("a.pages", b"x"),
        ("a.rar", b"x"),
        ("a.docx", b"x"),
        ("cut.docx", b"PK\x03\x04"),
        ("cut.pdf", b"%PDF-1.4"),
    ],
)
def test_the_readers_usual_causes_have_chinese_wording(name, content):
    (document,) = read_bytes(name, content)
    assert is_stock(document.reason), document.reason


@pytest.mark.parametrize("text", [" ", "English only.", "これは本です。", "한국어 學校 입니다"])
def test_the_diagnosers_causes_have_chinese_wording(text):
    assert is_stock(reason_not_checked(text, "zh"))


def test_numbers_and_unknown_clauses_are_kept():
    document = Document("a", None, checked=False, reason="line 1,200: line {}; split it")
    assert cause(document, "zh") == "第 1,200 行：line {}；请拆分文件"
    assert cause(document, "en") == document.reason
    assert not is_stock(document.reason)
