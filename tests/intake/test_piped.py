import io
import sys
from unittest import mock

import pytest

from cged.intake import limits
from cged.intake.reading import read_inputs
from tests.intake.essay_files import ESSAY, refusal, texts, upload, workbook

LINES = ["u{}\t{}\n", '{{"id": "u{}", "text": "{}", "mistakes": []}}\n']
RECORD = '{{"id": "u{}", "text": "{}"}}\n'


@pytest.fixture
def pipe(monkeypatch):
    """Anything over a kilobyte is long."""
    monkeypatch.setattr(limits, "MB", 1024)
    monkeypatch.setattr("cged.formats.decoding._BLOCK", 1024)

    def fill(data):
        stream = io.BytesIO(data)
        monkeypatch.setattr(sys, "stdin", mock.Mock(buffer=mock.Mock(["read"], read=stream.read)))
        return stream

    return fill


def listed(line, count):
    return "".join(line.format(number, ESSAY) for number in range(count)).encode()


@pytest.mark.parametrize("line", LINES)
def test_the_first_text_comes_before_the_pipe_ends(pipe, line):
    stream = pipe(data := listed(line, 5000))
    assert next(read_inputs(["-"])).id == "u0"
    assert stream.tell() < len(data) / 10


@pytest.mark.parametrize("has_folder", [True, False])
@pytest.mark.parametrize("line", [*LINES, RECORD])
def test_all_is_read_with_or_without_a_temporary_folder(pipe, monkeypatch, line, has_folder):
    if not has_folder:
        monkeypatch.setattr("tempfile.TemporaryFile", mock.Mock(side_effect=PermissionError))
    pipe(listed(line, 500))
    assert texts(read_inputs(["-"])) == {f"u{number}": ESSAY for number in range(500)}


@pytest.mark.parametrize("data", [(ESSAY * 500).encode(), workbook([["甲", ESSAY]])], ids=len)
def test_what_is_no_list_is_read_whole(pipe, data):
    pipe(data)
    assert list(read_inputs(["-"])) == upload("stdin", data)


def test_an_endless_pipe_stops_at_the_limit(pipe, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 50_000)
    pipe(listed(LINES[0], 5000))
    first, *_, last = read_inputs(["-"])
    assert first.text == ESSAY
    assert "larger than the limit" in refusal([last])
