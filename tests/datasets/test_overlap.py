import pytest

from cged.annotation import Document
from cged.datasets.overlap import Overlap, count_seen, write_fingerprints
from cged.errors import InputError

LONG = "上个周末天气很好我和同屋一起去郊区爬山我们早上七点就出发了"
FROZEN = b"cged-texts\x01\x00\x01\x00\x00\x00\x0c\x9c\x06i" + bytes(6486) + b"\x10"


def numbered(count, prefix):
    digits = str.maketrans("0123456789", "零一二三四五六七八九")
    return [prefix + f"{number:08}".translate(digits) for number in range(count)]


@pytest.mark.parametrize(
    ("text", "corrections", "recurs"),
    [
        ("我們去了了學校!", (), True),
        ("我们去了学校", (), True),
        ("别的", ("我们 去了学校",), True),
        (f"那么{LONG[3:12]}，{LONG[12:23]}呢", (), True),
        (f"那么{LONG[3:22]}呢", (), False),
        ("我们去了", (), False),
        ("OK!", (), False),
    ],
)
def test_what_recurs(text, corrections, recurs):
    held_out = [
        Document("1", "我们去了了学校。", corrections=("我们去了学校。",)),
        *(Document("2", other) for other in (LONG, "Hello", None)),
    ]
    assert Overlap(held_out).recurs(Document("x", text, corrections=corrections)) is recurs


def test_fingerprints_are_small_and_exact(tmp_path):
    path, texts = tmp_path / "texts.bin", numbered(20_000, "见过")
    write_fingerprints(path, texts)
    assert path.stat().st_size < 4.6 * len(texts)
    assert count_seen(path, texts + numbered(20_000, "没有")) == len(texts)


def test_fingerprints_ignore_script_marks_and_short_sentences(tmp_path):
    english = "The owls of our valley hunt only when the moon has set behind the hills ."
    write_fingerprints(tmp_path / "f", ["谢谢", "Thank you .", "我们昨天下午去了了学校", english])
    assert count_seen(tmp_path / "f", ["谢谢", "Thank you .", ""]) == 0
    assert count_seen(tmp_path / "f", ["我們昨天下午，去了了學校。", english.upper()]) == 2


def test_no_texts_make_a_valid_file(tmp_path):
    write_fingerprints(tmp_path / "f", [])
    assert count_seen(tmp_path / "f", [LONG]) == 0


def test_the_first_format_version_stays_readable(tmp_path):
    (tmp_path / "f").write_bytes(FROZEN)
    assert count_seen(tmp_path / "f", [LONG, LONG[1:]]) == 1


@pytest.mark.parametrize(
    ("data", "cause"),
    [(FROZEN[:-1], "damaged"), (b"", "damaged"), (FROZEN.replace(b"s\1", b"s\2"), "version 2")],
    ids=["cut", "empty", "newer"],
)
def test_an_unusable_file_is_named(tmp_path, data, cause):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        count_seen(tmp_path / "f", [LONG])
