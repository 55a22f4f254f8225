import pytest

from tests.intake import essay_files as files
from tests.intake.essay_files import ESSAY, OTHER, paragraph, refusal, run, upload, word_file

MARK_DELETED = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>"
EMOJI = (
    "<w:r><mc:AlternateContent><mc:Choice/><mc:Fallback><w:t>😀</w:t></mc:Fallback>"
    "</mc:AlternateContent></w:r>"
)
PROMPT = "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>"
CASES = {
    "paragraphs": (paragraph("题目") + "<w:p/>" + paragraph("正文"), "题目\n\n正文"),
    "split runs": (paragraph("我去", run("学", "<w:b/>"), "校"), "我去学校"),
    "tracked": (paragraph("我", files.deleted("来"), files.inserted("去"), "学校"), "我去学校"),
    "moved": (
        paragraph(
            f"<w:moveFrom>{run('去')}</w:moveFrom>", "我", f"<w:moveTo>{run('去')}</w:moveTo>"
        ),
        "我去",
    ),
    "joined paragraphs": (paragraph(MARK_DELETED, "我去") + paragraph("学校"), "我去学校"),
    "table": (paragraph("前") + files.table("左", "右") + paragraph("后"), "前\n\n左\n\n右\n\n后"),
    "text box": (paragraph("我去", files.text_box("框里"), "学校"), "我去学校\n\n框里"),
    "pinyin guide": (paragraph("我去", files.guided("学校", "xuéxiào")), "我去学校"),
    "guide as field": (paragraph("我", files.guided_by_field("去", "qù"), "学校"), "我去学校"),
    "field": (paragraph("看", files.field("HYPERLINK x", "这里"), "吧"), "看这里吧"),
    "link": (paragraph("看", f"<w:hyperlink>{run('这里')}</w:hyperlink>"), "看这里"),
    "breaks": (paragraph("一", "<w:r><w:tab/><w:t>二</w:t><w:br/></w:r>", "三"), "一\t二\n三"),
    "tab stops": (paragraph("<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>", "一"), "一"),
    "hidden": (paragraph(run("藏", "<w:vanish/>"), run("现", '<w:vanish w:val="0"/>')), "现"),
    "unfilled form": (PROMPT.format(paragraph("单击输入")) + paragraph("正文"), "正文"),
    "emoji": (paragraph("好", EMOJI), "好😀"),
    "illustrated": (paragraph(files.PICTURE, ESSAY), ESSAY),
}


@pytest.mark.parametrize(("body", "text"), CASES.values(), ids=CASES)
def test_the_text_reads_as_with_changes_accepted(body, text):
    (document,) = upload("a.docx", word_file(body))
    assert (document.text, document.reason) == (text, None)


def test_footnotes_follow_the_body_and_comments_are_not_the_essay():
    data = word_file(
        paragraph(ESSAY, '<w:r><w:footnoteReference w:id="2"/></w:r>'),
        footnotes=f'<w:footnote w:id="1">{paragraph("已删")}</w:footnote>'
        f'<w:footnote w:id="2">{paragraph(OTHER)}</w:footnote>',
        comments=f'<w:comment w:id="0">{paragraph("老师的话")}</w:comment>',
    )
    assert upload("a.docx", data)[0].text == f"{ESSAY}\n\n{OTHER}"


def test_a_strict_file_is_read():
    parts = files.unzipped(word_file(paragraph(ESSAY)))
    strict = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
    parts["word/document.xml"] = parts["word/document.xml"].replace(files.W.encode(), strict)
    assert upload("a.docx", files.zipped(parts))[0].text == ESSAY


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (paragraph(files.PICTURE), "picture"),
        (paragraph("我的周末 三班") + paragraph(files.PICTURE), "picture"),
        ("<w:p/>", "empty"),
    ],
)
def test_a_file_without_an_essay_is_not_checked(body, cause):
    (document,) = upload("a.docx", word_file(body))
    assert cause in document.reason
    assert not document.origin.unreadable


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<w:p>", "damaged"),
        ("<w:sdt>" * 3000 + "</w:sdt>" * 3000, "nested"),
        ("<w:altChunk/>", "embedded"),
    ],
    ids=["broken", "deep", "embedded"],
)
def test_what_cannot_be_read_whole_is_refused(body, cause):
    assert cause in refusal(upload("a.docx", word_file(paragraph(ESSAY), body)))


def test_entities_are_never_expanded():
    parts = files.unzipped(word_file(paragraph("&e;")))
    parts["word/document.xml"] = b'<!DOCTYPE d [<!ENTITY e "x">]>' + parts["word/document.xml"]
    assert "damaged" in refusal(upload("a.docx", files.zipped(parts)))


def test_a_small_file_of_too_many_tags_is_refused():
    assert "1,000,000 tags" in refusal(upload("a.docx", word_file("<w:p/>" * 1_000_001)))
