import os

import pytest

from cged.annotation import Document, Mistake
from cged.formats import cged_lines, jsonl
from cged.intake import limits
from cged.intake.reading import read_inputs
from cged.reports.page import class_report
from cged.reports.word.copy import marked_copy
from cged.reports.workbook import class_workbook
from tests.intake.essay_files import ESSAY, OLD_OFFICE, OTHER, refusal, texts

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")


@pytest.fixture
def folder_of(tmp_path):
    def make(contents):
        for name, content in contents.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path

    return make


def test_clutter_is_skipped_and_ids_are_paths_in_natural_order(folder_of):
    essays = ["A.TXT", "essay-2.txt", "essay-10.txt", "一班/a.txt", "二班/a.txt"]
    clutter = ["~$essay.docx", ".DS_Store", "Thumbs.db", ".git/config", "__MACOSX/a.txt"]
    documents = list(read_inputs([folder_of(dict.fromkeys(essays + clutter, ESSAY))]))
    assert [document.id for document in documents] == essays
    assert str(documents[-1].origin.path) == "二班/a"


def test_one_bad_file_does_not_stop_the_rest(folder_of):
    folder = folder_of({"a.txt": ESSAY, "b.doc": OLD_OFFICE, "c.txt": OTHER})
    first, bad, last = read_inputs([folder])
    assert (first.text, bad.id, last.text) == (ESSAY, "b.doc", OTHER)
    assert "save it as .docx" in refusal([bad])


def test_a_file_with_a_stock_name_belongs_to_its_folder(folder_of):
    folder = folder_of({"甲/作文1.txt": ESSAY, "一班/乙.txt": OTHER})
    assert {document.student.name for document in read_inputs([folder])} == {"甲", "乙"}


def test_excluded_files_and_folders_are_left_out(folder_of):
    folder = folder_of({"a.txt": ESSAY, "marks.txt": OTHER, "out/b.txt": OTHER})
    exclude = [folder / "out/../marks.txt", folder / "out"]
    assert texts(read_inputs([folder], exclude=exclude)) == {"a.txt": ESSAY}


def test_earlier_output_is_skipped_with_a_notice(folder_of, caplog):
    marked = Document("a.txt", ESSAY, (Mistake(5, 6, "R", 0.9, ("",)),))
    outputs = {
        "report.html": class_report([marked]),
        "report.xlsx": class_workbook([marked], lang="en"),
        "copy.docx": marked_copy(marked),
        "marks.jsonl": jsonl.render(marked),
        "marks.txt": cged_lines.render(marked),
    }
    assert texts(read_inputs([folder_of({"a.txt": ESSAY, **outputs})])) == {"a.txt": ESSAY}
    assert all(f"{name}: skipped" in caplog.text for name in outputs)


def test_files_are_opened_only_as_they_are_needed(folder_of):
    folder = folder_of({"a.txt": ESSAY, "b.txt": ESSAY})
    documents = read_inputs([folder])
    next(documents)
    folder_of({"b.txt": OTHER})
    assert next(documents).text == OTHER


@posix_only
def test_loops_pipes_and_broken_links_neither_hang_nor_hide_essays(folder_of):
    folder = folder_of({"sub/a.txt": ESSAY})
    (folder / "sub/up").symlink_to(folder)
    (folder / "gone.txt").symlink_to(folder / "nowhere")
    os.mkfifo(folder / "pipe")
    assert texts(read_inputs([folder])) == {"gone.txt": None, "sub/a.txt": ESSAY}


def test_a_name_in_gbk_is_decoded(folder_of):
    try:
        folder = folder_of({os.fsdecode("我的周末生活.txt".encode("gbk")): ESSAY})
    except (OSError, UnicodeError):
        pytest.skip("this file system takes only Unicode names")
    assert texts(read_inputs([folder])) == {"我的周末生活.txt": ESSAY}


def test_folders_past_the_depth_limit_are_named(folder_of):
    folder = folder_of({"d/" * (limits.FOLDER_DEPTH + 1) + "a.txt": ESSAY})
    assert "limit of 50 folders" in refusal(read_inputs([folder]))
