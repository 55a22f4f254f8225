import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cged.annotation import Document, Mistake
from cged.errors import CgedError
from cged.server.review.essay import Decision, Essay
from cged.server.store import database
from cged.server.store.database import FILE_NAME, Database, open_database
from cged.server.store.store import Store

SECRET = "只有老师能看的句子"


def filled(store):
    document = Document("学生一", SECRET * 500, (Mistake(0, 1, "S", 0.5),))
    assignment = store.create_assignment("Week 3")
    arrival = Essay.from_document(document, None), SECRET.encode()
    (essay,) = store.add(assignment, [arrival], replaces=lambda essay: False)
    store.change(essay, lambda e: e.decide(0, Decision(status="accepted", correction="改")))
    return assignment, essay


def write_database(folder, script):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.executescript(script)


def test_a_store_of_format_version_1_opens(tmp_path):
    write_database(tmp_path, Path(__file__).with_name("reviews_v1.sql").read_text("utf-8"))
    with closing(Database(tmp_path)) as opened:
        store = Store(opened)
        assert (store.assignments(), store.ignored_terms()) == ({1: "Week 1"}, ["阿卜杜拉"])
        assert store.essay(1).for_training("1").corrections == ("我买了一本书。",)


@pytest.mark.parametrize("what", ["essay", "assignment", "everything"])
def test_deleting_leaves_no_trace_in_the_folder(tmp_path, what):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    with closing(Database(tmp_path)) as opened:
        store = Store(opened)
        assignment, essay = filled(store)
        assert SECRET.encode() in on_disk()
        arguments = {"essay": [essay], "assignment": [assignment], "everything": []}[what]
        getattr(store, f"delete_{what}")(*arguments)
        assert SECRET.encode() not in on_disk()
        assert "学生一".encode() not in on_disk()


@pytest.mark.skipif(os.name != "posix", reason="Windows makes the user's profile private")
def test_only_its_owner_can_read_it(tmp_path):
    with closing(Database(tmp_path / "data")) as opened:
        modes = [path.stat().st_mode & 0o777 for path in (opened.path.parent, opened.path)]
    assert modes == [0o700, 0o600]


def test_a_newer_or_damaged_store_is_refused_and_left_alone(tmp_path):
    write_database(tmp_path, "PRAGMA user_version = 2;")
    newer = (tmp_path / FILE_NAME).read_bytes()
    for content, cause in ((newer, "format version 2"), (b"not a database" * 99, "damaged")):
        (tmp_path / FILE_NAME).write_bytes(content)
        with pytest.raises(CgedError, match=cause):
            Database(tmp_path)
        assert (tmp_path / FILE_NAME).read_bytes() == content


def test_a_home_that_cannot_be_written_works_in_memory(tmp_path, monkeypatch, caplog):
    (tmp_path / "home").touch()
    monkeypatch.setattr(database, "user_data_path", lambda *_, **__: tmp_path / "home" / "cged")
    with closing(open_database(None)) as opened:
        store = Store(opened)
        assert store.essay(filled(store)[1]).corrected_text.startswith("改")
        assert store.path is None
    assert "--data-dir" in caplog.text
    with pytest.raises(CgedError, match="cannot be saved"):
        open_database(tmp_path / "home" / "asked-for")


def test_a_full_disk_is_reported_and_loses_nothing(tmp_path):
    with closing(Database(tmp_path)) as opened:
        store = Store(opened)
        assignment, essay = filled(store)
        with opened.transaction() as connection:
            connection.execute("PRAGMA max_page_count = 1")
        with pytest.raises(CgedError, match=r"Nothing was saved.*full"):
            filled(store)
        assert list(store.essays(assignment)) == [essay]
