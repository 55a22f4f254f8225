import pytest

from tests.intake import essay_files as files
from tests.intake.essay_files import ESSAY, OLD_OFFICE, refusal, upload

WORD = files.word_file(files.paragraph(ESSAY))
REFUSED = [
    ("a.doc", OLD_OFFICE, "old Word file (.doc); save it as .docx"),
    ("a.docx", files.old_office("WordDocument"), "old Word file (.doc)"),
    ("a.docx", files.old_office("EncryptedPackage"), "password"),
    ("a.xlsx", files.old_office("EncryptedPackage"), "password"),
    ("a.doc", files.old_office("WordDocument", "EncryptedPackage\0"), "old Word file (.doc)"),
    ("a.WPS", OLD_OFFICE, "WPS file; save it as .docx"),
    ("a.docx", WORD[:-30], "damaged"),
    ("a.txt", b"{\\rtf1\\ansi text}", "Rich Text"),
    ("a.odt", files.zipped({"content.xml": "<a/>"}), "save it as .docx"),
    ("a.rar", b"Rar!\x1a\x07", "unpack it"),
    ("a.pdf", b"<html>Please log in</html>", "not really a .pdf"),
    ("a.xls", OLD_OFFICE, "damaged workbook"),
    ("a.exe", b"MZ" + bytes(200), "not a text file"),
]


@pytest.mark.parametrize(("name", "data", "cause"), REFUSED, ids=[case[0] for case in REFUSED])
def test_an_unreadable_file_is_named_with_what_to_do(name, data, cause):
    assert cause in refusal(upload(name, data))


@pytest.mark.parametrize("name", ["a.doc", "a.wps", "a.txt", "a.docx.pdf", "a"])
def test_content_counts_for_more_than_the_suffix(name):
    assert [document.text for document in upload(name, WORD)] == [ESSAY]


@pytest.mark.parametrize(
    ("name", "data"), [("a.JPG", b"\xff\xd8\xff\xe0"), ("a.heic", b"x"), ("a.docx", b"\x89PNG\r\n")]
)
def test_a_photo_is_listed_as_not_checked(name, data):
    (document,) = upload(name, data)
    assert not document.checked
    assert "picture" in document.reason
    assert not document.origin.unreadable
