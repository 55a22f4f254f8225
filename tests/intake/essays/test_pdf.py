import io

import pypdf
import pytest

from cged.intake import limits
from tests.intake.essay_files import ESSAY, OTHER, THIRD, pdf, refusal, upload


def encrypted(password):
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf([ESSAY])))
    writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(output := io.BytesIO())
    return output.getvalue()


@pytest.mark.parametrize("style", ["{}", "- {} -", "第 {} 页 共 2 页", "Page {} of 2", "{} / 2"])
def test_a_sentence_runs_on_over_page_numbers_and_running_heads(style):
    data = pdf(
        ["三班作文", ESSAY, OTHER, "周末我们一起去公", style.format(1)],
        ["三班作文", style.format(2), "园散步。"],
    )
    assert upload("a.pdf", data)[0].text == f"{ESSAY}\n{OTHER}\n周末我们一起去公\n园散步。"


def test_a_title_a_year_and_a_repeated_sentence_stay():
    pages = [["我的周末", ESSAY, "2023", OTHER], [THIRD, OTHER]]
    assert upload("a.pdf", pdf(*pages))[0].text.split() == pages[0] + pages[1]


@pytest.mark.parametrize("page", [[None], [None, "扫描软件 创建"]])
def test_a_scan_is_not_checked_even_with_a_stamp(page):
    (document,) = upload("a.pdf", pdf(page))
    assert document.text is None
    assert "scan" in document.reason


def test_a_scanned_page_among_typed_ones_is_listed():
    typed, scanned = upload("a.pdf", pdf([ESSAY, None], [None]))
    assert (typed.text, typed.reason, scanned.id) == (ESSAY, None, "a.pdf, page 2")
    assert "scan" in scanned.reason


def test_only_a_password_to_open_it_is_an_obstacle():
    assert upload("a.pdf", encrypted(""))[0].text == ESSAY
    assert "password" in refusal(upload("a.pdf", encrypted("secret")))


def test_a_cut_off_file_is_refused():
    assert "damaged" in refusal(upload("a.pdf", pdf([ESSAY])[:200]))


def test_too_many_pages_are_refused():
    assert "1,000 pages" in refusal(upload("a.pdf", pdf(*[[ESSAY]] * (limits.PDF_PAGES + 1))))


def test_pinyin_guides_do_not_cut_their_sentence():
    lines = ["wǒ", "我去", "le", "了", "xuéxiào", "学校。", OTHER]
    assert upload("a.pdf", pdf(lines))[0].text == f"我去了学校。\n{OTHER}"
