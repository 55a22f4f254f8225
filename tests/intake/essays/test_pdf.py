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


FULL = [(ESSAY, 72, 760 - 20 * row) for row in range(34)]


@pytest.mark.parametrize(
    "page",
    [
        ["我们班", "一共有", "20", "个。"],
        ["20", ESSAY, OTHER],
        ["1", ESSAY, "2", OTHER],
        [ESSAY, OTHER, "20"],
        [*FULL, ("20", 72, 80)],
        [ESSAY, "(1)", "I", OTHER],
    ],
)
@pytest.mark.parametrize("footer", [[], [("1", 295, 40)], [("17", 72, 30)], [("iv", 500, 40)]])
def test_a_number_in_the_body_stays_and_the_page_number_goes(page, footer):
    lines = [line if isinstance(line, str) else line[0] for line in page]
    assert upload("a.pdf", pdf(footer + page))[0].text.split("\n") == lines


def test_a_number_at_the_top_of_the_next_page_stays():
    data = pdf([ESSAY, "一共有", ("1", 295, 40)], ["2", "个。", ("2", 295, 40)])
    assert upload("a.pdf", data)[0].text == f"{ESSAY}\n一共有\n2\n个。"


def test_what_a_browser_prints_at_the_edges_goes():
    edges = [("10/12/26, 9:01 AM", 20, 820), ("file:///a.html 1/1", 20, 15)]
    assert upload("a.pdf", pdf([ESSAY, OTHER, *edges]))[0].text == f"{ESSAY}\n{OTHER}"


@pytest.mark.parametrize(
    ("font", "ordering", "data", "text"),
    [
        ("Identity-H", "GB1", bytes.fromhex("0ee1124f0e3f0c800062"), "我昨天去。"),
        ("GBK-EUC-H", "GB1", "我叫Anna。".encode("gbk"), "我叫Anna。"),
        ("B5pc-H", "CNS1", "我的週末".encode("big5"), "我的週末"),
        ("ETen-B5-H", "CNS1", "我的週末".encode("big5"), "我的週末"),
        ("UniGB-UTF16-H", "GB1", ESSAY.encode("utf-16-be"), ESSAY),
    ],
)
def test_a_font_that_is_not_embedded_is_decoded(font, ordering, data, text):
    (document,) = upload("a.pdf", pdf(["题目", data], font=f"/Encoding /{font}", ordering=ordering))
    assert document.text == f"题目\n{text}"


@pytest.mark.parametrize(
    "line",
    [
        ESSAY.encode("gbk"),
        ESSAY.encode("gbk").decode("latin-1"),
        "".join(chr(0x0400 + 211 * n) for n in range(16)),
        "".join(chr(0x4E02 + 977 * n) for n in range(20)),
        "".join(chr(0xE000 + n) for n in range(16)),
        "".join(chr(0x21 + n) for n in range(16)),
        ESSAY.encode("gbk").decode("utf-16-be", "ignore"),
    ],
    ids=["unmapped", "western", "any script", "rare Han", "private", "symbols", "Korean"],
)
@pytest.mark.parametrize("title", [[], ["我的周末", OTHER]])
def test_garbled_text_is_never_checked(line, title):
    (document,) = upload("a.pdf", pdf([*title, line], font="/Encoding /Identity-H"))
    assert (document.text, document.cause.code) == (None, "garbled-font")


@pytest.mark.parametrize(
    "line",
    [
        "他叫Đặng Thị Ngọc Ánh，来自越南。",
        "俄语说Здравствуйте，泰语说สวัสดีครับ。",
        "韩国人说안녕하세요 반갑습니다。",
        "日本人说今日は学校へ行きます。",
        "臺灣的學生覺得這邊風景很美麗。",
        "(*^_^*)~~~~",
        "\uf0b7 我很好。",
    ],
)
def test_other_scripts_and_bullets_are_not_garbled(line):
    assert upload("a.pdf", pdf([ESSAY, *[line] * 3]))[0].reason is None


def test_one_unknown_glyph_gets_a_notice(caplog):
    page = [ESSAY, (b"\x0e\xe1", 242, 780)]
    (document,) = upload("a.pdf", pdf(page, font="/Encoding /Identity-H"))
    assert document.text == f"{ESSAY}\ufffd"
    assert "U+FFFD (1 in all)" in caplog.text


@pytest.mark.parametrize("vertical", [False, True])
def test_a_character_in_each_square_is_running_text(vertical):
    places = [divmod(index, 8) for index in range(len(ESSAY))]
    points = [
        (500 - 40 * r, 700 - 16 * c) if vertical else (90 + 40 * c, 700 - 40 * r) for r, c in places
    ]
    page = [(character, *point) for character, point in zip(ESSAY, points, strict=True)]
    lines = upload("a.pdf", pdf(page))[0].text.replace(" ", "").split("\n")
    assert lines in ([ESSAY], [ESSAY[:8], ESSAY[8:]])


def test_a_small_file_that_unpacks_to_too_much_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_ALLOWANCE", limits.MB)
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf([ESSAY] + [None] * 10)))
    (content := writer.pages[0].get_contents()).set_data(b" " * 2 * limits.MB)
    writer.pages[0].replace_contents(content)
    writer.pages[0].compress_content_streams()
    writer.write(output := io.BytesIO())
    assert "unpacks to more" in refusal(upload("a.pdf", output.getvalue()))


def test_a_pdf_that_lost_its_content_is_not_blamed_on_the_student():
    (document,) = upload("a.pdf", pdf([ESSAY]).replace(b"/Contents", b"/Cxntents"))
    assert (document.checked, document.cause.code) == (False, "blank-pdf")


def test_a_corrupt_page_is_not_passed_over_in_silence():
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf([ESSAY], [OTHER])))
    for page in writer.pages:
        page.compress_content_streams()
    writer.write(output := io.BytesIO())
    data = output.getvalue()
    assert OTHER in upload("a.pdf", data)[0].text
    place = data.rindex(b"endstream") - 30
    assert "damaged" in refusal(upload("a.pdf", data[:place] + bytes(8) + data[place + 8 :]))
