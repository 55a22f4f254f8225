import re
from pathlib import PurePosixPath, PureWindowsPath

from hypothesis import given
from hypothesis import strategies as st

from cged.annotation import Document, Origin, Student
from cged.reports.file_names import CopyNames


def claim_all(paths):
    names = CopyNames(".docx")
    return [
        names.claim(Document("", "", origin=Origin(Student(""), PurePosixPath(p)))) for p in paths
    ]


def test_ids_become_safe_and_distinct():
    ids = [
        "007",
        "A/B",
        "../x",
        "CON",
        "nul.x",
        "Li",
        "li",
        "Li",
        "li (2)",
        "",
        "~$a",
        "é",
        "e\u0301",
    ]
    names = CopyNames(".docx")
    assert [names.claim(Document(name, "")).stem for name in ids] == [
        *["007", "A_B", "_._x", "_CON", "_nul.x", "Li", "li (2)", "Li (3)", "li (2) (2)"],
        *["_", "_$a", "é", "é (2)"],
    ]


def test_folders_are_mirrored_and_never_merged():
    paths = claim_all(["Li/a.v2", "li/b", "Li/c", "../../x", "/etc/x", "d", "d.docx/e"])
    assert list(map(str, paths)) == [
        *["Li/a.v2.docx", "li (2)/b.docx", "Li/c.docx", "__/__/x.docx", "_/etc/x.docx"],
        *["d.docx", "d.docx (2)/e.docx"],
    ]


PIECES = ["/", "\\", ".", "..", " ", ":", "a", "A", "CON", "\n", "\udc80", "长" * 90, " (2)"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5).map("".join), max_size=8))
def test_any_names_give_distinct_visible_files_inside_the_folder(paths):
    claimed = claim_all(paths)
    assert len({PureWindowsPath(path) for path in claimed}) == len(paths)
    for part in (part for path in claimed for part in path.parts):
        assert re.fullmatch(r"[^. ][^/\\:\n]*(?<![. ])", part)
        assert part.split(".")[0].strip().upper() != "CON"
        assert len(part.encode()) <= 255
