import pytest

from cged.cli.writing.targets import Format, targets_for
from cged.errors import CgedError


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "there.html").mkdir()
    (tmp_path / "plain").touch()


def bundle(folder):
    return [f"html {folder}/report.html", f"xlsx {folder}/report.xlsx", f"docx {folder}/hand-back/"]


@pytest.mark.parametrize(
    ("outs", "format", "expected"),
    [
        ([], None, ["text -"]),
        ([], "html", ["html -"]),
        (["R.HTM", "r.xlsx", "-"], None, ["html R.HTM", "xlsx r.xlsx", "text -"]),
        (["r.txt"], None, ["text r.txt"]),
        (["r.txt"], "cged", ["cged r.txt"]),
        (["results"], "jsonl", ["jsonl results"]),
        (["back", "r.xlsx"], "html", ["xlsx r.xlsx", "html back/"]),
        (["week.3"], None, bundle("week.3")),
        (["new.pdf/"], None, bundle("new.pdf")),
        (["there.html"], None, bundle("there.html")),
    ],
)
def test_what_out_and_format_ask_for(outs, format, expected):
    targets = targets_for(outs, format and Format(format))
    assert expected == [
        f"{t.format} {t.path.as_posix() if t.path else '-'}{'/' * t.copies}" for t in targets
    ]


@pytest.mark.parametrize(
    ("outs", "format", "cause"),
    [
        ([], "xlsx", "needs --out"),
        ([""], None, "is empty"),
        (["r.pdf"], None, "cannot write a .pdf file"),
        (["x.m2"], None, "cannot write a .m2 file"),
        (["x.7z"], None, "cannot write a .7z file"),
        (["x.MP3"], "docx", "cannot write a .mp3 file"),
        (["r.xlsx"], "html", "does not agree"),
        (["r.html", "./r.html"], None, "twice"),
        (["there.html"], "jsonl", "is a folder"),
        (["plain"], "docx", "is a file"),
    ],
)
def test_what_cannot_be_written_is_refused(outs, format, cause):
    with pytest.raises(CgedError, match=cause):
        targets_for(outs, format and Format(format))
