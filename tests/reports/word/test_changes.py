import shutil
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from cged.annotation import Mistake, corrected
from cged.reports.word.copy import marked_copy
from tests.intake import essay_files as files
from tests.intake.essay_files import paragraph, run, upload, word_file
from tests.reports.essays import essay

W = f"{{{files.W}}}"
STUDENTS = word_file(
    paragraph(
        "😀我", run("昨天去了", "<w:b/>"), files.deleted("过"), files.inserted("了学校"), "。"
    )
)
ESSAY = essay(
    "甲", "{|M|今天}我去了{了|R}学校，买一{个|S|本}{|M|新}书。\n\n我{学习在家|W|在家学习}{|M|。}"
)


def body(data):
    return etree.fromstring(files.unzipped(data)["word/document.xml"])


def accepted(data):
    return upload("a.docx", data)[0].text


def with_ours_rejected(data):
    def rejected(node):
        ours = [a.get(f"{W}author") == "cged" for a in node.iterancestors(f"{W}ins")]
        theirs = [a.get(f"{W}author") != "cged" for a in node.iterancestors(f"{W}del")]
        return any(ours + theirs)

    return "".join(n.text for n in body(data).iter(f"{W}t", f"{W}delText") if not rejected(n))


@given(st.sampled_from([("a.docx", STUDENTS), ("a.txt", "😀我昨天去了了学校。")]), st.data())
def test_accepting_gives_the_corrected_text_and_rejecting_the_original(file, data):
    (document,) = upload(*file)
    spans = st.lists(st.integers(0, len(document.text)), min_size=2, max_size=2).map(sorted)
    fixes = data.draw(st.lists(st.tuples(spans, st.text("甲乙<", max_size=2)), max_size=6))
    marks = [Mistake(*span, "S", 0.8, [fix]) for span, fix in fixes]
    document = replace(document, mistakes=marks, checked=True)
    copy = marked_copy(document, kind="changes")
    assert (accepted(copy) or "") == corrected(document.text, document.mistakes)
    assert with_ours_rejected(copy) == document.text
    assert body(copy).findall(f".//{W}ins//{W}ins") == []
    assert body(copy).findall(f".//{W}del//{W}t") == []


def test_what_is_inserted_looks_like_what_it_replaces():
    (document,) = upload("a.docx", STUDENTS)
    document = replace(document, mistakes=[Mistake(2, 4, "S", 0.8, ["前天"])], checked=True)
    ours = body(marked_copy(document, kind="changes")).find(f".//{W}ins[@{W}author='cged']")
    assert ours.find(f"{W}r/{W}rPr/{W}b") is not None


def test_a_fix_that_cannot_be_tracked_is_left_to_its_comment():
    data = word_file(paragraph("我", files.guided("去了", "qùle"), files.text_box("框里")))
    (document,) = upload("a.docx", data)
    marks = [Mistake(start, start + 1, "S", 0.8, ["好"]) for start in (0, 2, 5)]
    copy = marked_copy(replace(document, mistakes=marks, checked=True), kind="changes")
    assert accepted(copy) == "好去了\n\n框里"
    assert len(body(copy).findall(f".//{W}commentReference")) == 3


def test_an_untouched_copy_with_changes_is_not_taken_for_a_new_essay():
    archive = files.zipped({"a.docx": marked_copy(ESSAY, kind="changes"), "b.txt": "你好。"})
    assert list(files.texts(upload("z.zip", archive))) == ["z.zip/b.txt"]


MACRO = """<?xml version="1.0"?>
<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1">
Sub Decide(folder)
  Dim text(0) As New com.sun.star.beans.PropertyValue
  text(0).Name = "FilterName" : text(0).Value = "MS Word 2007 XML"
  For Each verb In Array("Accept", "Reject")
    document = StarDesktop.loadComponentFromURL(folder + "/copy.docx", "_blank", 0, Array())
    dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
    command = ".uno:" + verb + "AllTrackedChanges"
    dispatcher.executeDispatch(document.CurrentController.Frame, command, "", 0, Array())
    document.storeToURL(folder + "/" + verb + ".docx", text())
    document.close(True)
  Next
  StarDesktop.terminate()
End Sub
</script:module>"""


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_accepts_and_rejects_them_all(tmp_path):
    (tmp_path / "copy.docx").write_bytes(marked_copy(ESSAY, kind="changes"))
    office = ["soffice", f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    subprocess.run([*office, "--terminate_after_init"], check=True, timeout=120)
    (tmp_path / "profile/user/basic/Standard/Module1.xba").write_text(MACRO, encoding="utf-8")
    macro = f'macro:///Standard.Module1.Decide("{tmp_path.as_uri()}")'
    subprocess.run([*office, macro], check=True, timeout=120)
    for verb, expected in (
        ("Accept", corrected(ESSAY.text, ESSAY.mistakes)),
        ("Reject", ESSAY.text),
    ):
        data = (tmp_path / f"{verb}.docx").read_bytes()
        assert list(body(data).iter(f"{W}ins", f"{W}del")) == []
        assert accepted(data) == expected
