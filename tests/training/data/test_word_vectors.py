import gzip

import numpy as np
import pytest

from cged.errors import InputError
from cged.training.data.word_vectors import read_vectors

ROWS = {"Cat": [9, 9], "cat": [1, -2], "CAT": [8, 8], "Paris": [0.5, 32], "猫": [3, 4], "x": [0, 0]}
TEXT = "6 2\n" + "".join(f"{word} {x} {y} \n" for word, (x, y) in ROWS.items())
BINARY = b"6 2\n" + b"".join(
    f"{word} ".encode() + np.array(row, "<f4").tobytes() + b"\n" for word, row in ROWS.items()
)
WANTED = {"cat", "paris", "猫", "dog"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT.encode()),
        ("a.vec", (TEXT + "\n").replace("\n", "\r\n").replace(" ", "\t").encode("utf-8-sig")),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.bin", BINARY),
        ("A.BIN.GZ", gzip.compress(BINARY[:4] + BINARY[4:].replace(b"\n", b""))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_layout_gives_the_same_vectors(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = {word: row.tolist() for word, row in read_vectors(tmp_path / name, WANTED).items()}
    assert vectors == {"cat": [1, -2], "paris": [0.5, 32], "猫": [3, 4]}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", None, ": cannot be read"),
        ("a.txt", b"", ":1: expected word2vec"),
        ("a.txt", b"cat 1 2\n", ":1: expected word2vec"),
        ("a.txt", b"2 2\ndog 1 2\ncat 1\n", ":3: expected word2vec"),
        ("a.txt", b"1 2\ncat 1 nan\n", ":2: expected word2vec"),
        ("a.txt", b"3 2\ncat 1 2\n", ": is cut short"),
        ("a.txt", b"1 2\nbird 1 2\n", ": has no vector for any word"),
        ("a.txt", BINARY, ":2: .*must be named .bin"),
        ("a.bin", BINARY[:40], r":\d: expected word2vec"),
        ("a.bin", b"1 99999999999999\ncat ", ":1: expected word2vec"),
        ("a.gz", TEXT.encode(), ": is not a whole gzip file"),
        ("a.gz", gzip.compress(TEXT.encode())[:-12], ": is not a whole gzip file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=name + cause):
        read_vectors(tmp_path / name, WANTED)
