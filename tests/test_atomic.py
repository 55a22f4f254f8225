import itertools
import os

import pytest

from cged import atomic
from cged.errors import CgedError
from tests.cli.stand_in import files

OLD = {"a.txt": b"old a", "sub/b.txt": b"old b", "mine.txt": b"mine"}
NEW = {"a.txt": b"new a!", "sub/b.txt": b"new b!", "sub/c.txt": b"c", "deep/er/d.txt": b"d"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    (tmp_path / "sub").mkdir()
    for name, content in OLD.items():
        (tmp_path / name).write_bytes(content)
    return tmp_path


def write_batch(folder):
    with atomic.Batch() as batch:
        for name, content in NEW.items():
            with batch.drafting(folder / name, folder) as draft:
                draft.write_bytes(content)


def failing_moves(monkeypatch, error, numbers):
    moves, real = itertools.count(1), os.replace

    def move(*paths):
        if next(moves) in numbers:
            raise error
        real(*paths)

    monkeypatch.setattr(os, "replace", move)


def test_a_file_that_is_held_for_a_moment_is_replaced(folder, monkeypatch):
    failing_moves(monkeypatch, PermissionError(), range(4))
    atomic.write_text(folder / "a.txt", "new")
    assert files(folder) == OLD | {"a.txt": b"new"}


def test_a_file_that_stays_open_elsewhere_is_named_and_left(folder, monkeypatch):
    failing_moves(monkeypatch, PermissionError(), range(99))
    with pytest.raises(CgedError, match=r"a\.txt: cannot be written"):
        atomic.write_text(folder / "a.txt", "new")
    assert files(folder) == OLD


def test_a_batch_keeps_the_other_files_and_the_permissions(folder):
    (folder / "a.txt").chmod(0o600)
    mode = (folder / "a.txt").stat().st_mode
    write_batch(folder)
    assert files(folder) == OLD | NEW
    assert (folder / "a.txt").stat().st_mode == mode


@pytest.mark.parametrize("move", range(1, 6))
@pytest.mark.parametrize("killed", [False, True])
def test_a_batch_that_stops_at_any_move_is_undone(folder, monkeypatch, move, killed):
    with monkeypatch.context() as patch:
        failing_moves(patch, KeyboardInterrupt(), [move])
        if killed:
            patch.setattr(atomic, "_roll_back", lambda _: None)
        with pytest.raises(KeyboardInterrupt):
            write_batch(folder)
    if killed:
        assert files(folder) != OLD
        atomic.recover(folder)
    assert files(folder) == OLD
    assert sorted(path.name for path in folder.iterdir()) == ["a.txt", "mine.txt", "sub"]


def test_recovery_leaves_a_file_that_was_edited_since_the_kill(folder, monkeypatch):
    with monkeypatch.context() as patch:
        failing_moves(patch, KeyboardInterrupt(), [4])
        patch.setattr(atomic, "_roll_back", lambda _: None)
        with pytest.raises(KeyboardInterrupt):
            write_batch(folder)
    (folder / "a.txt").write_bytes(b"the teacher's edit")
    atomic.recover(folder)
    assert files(folder) == OLD | {"a.txt": b"the teacher's edit"}
