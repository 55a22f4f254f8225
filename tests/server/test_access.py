import os
import re
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from cged.server.access import FILE_NAME, read_token, sign_in_page
from tests.server.support import TOKEN

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows makes the profile private")


@pytest.mark.parametrize("credential", [None, "Bearer", "Bearer wrong", f"Basic {TOKEN}"])
def test_everything_stored_needs_the_token(stranger, teacher, credential):
    essay = teacher.paste()
    headers = {"Authorization": credential} if credential else {}
    answered = set()
    for path, methods in stranger.get("/openapi.json").json()["paths"].items():
        address = path.format_map(defaultdict(int, essay=essay, assignment=teacher.id))
        for method in methods:
            if stranger.request(method, address, headers=headers).status_code != 401:
                answered.add(path)
    assert {path for path in answered if not path.startswith("/v2/")} == {
        "/api/diagnose",
        "/api/diagnose-many",
    }
    assert len(teacher.essays()) == 1


def test_the_open_api_does_not_consult_the_ignore_list(stranger, teacher):
    teacher.ignore("阿卜杜拉")
    assert stranger.post("/api/diagnose", json={"text": "他叫阿卜杜拉。"}).json()["mistakes"]


def test_a_folder_keeps_its_token_and_no_other_has_it(tmp_path):
    (tmp_path / "other").mkdir()
    token = read_token(tmp_path)
    assert token == read_token(tmp_path)
    assert len({token, read_token(tmp_path / "other"), read_token(None), read_token(None)}) == 4


@pytest.mark.parametrize("content", [b"", b"short", b"\xff" * 48])
def test_a_damaged_token_is_replaced(tmp_path, content):
    read_token(tmp_path)
    (tmp_path / FILE_NAME).write_bytes(content)
    assert re.fullmatch("[0-9a-f]{48}", read_token(tmp_path))


@posix_only
def test_a_token_that_others_could_read_is_replaced_by_a_private_one(tmp_path):
    exposed = read_token(tmp_path)
    (tmp_path / FILE_NAME).chmod(0o644)
    assert read_token(tmp_path) != exposed
    assert (tmp_path / FILE_NAME).stat().st_mode & 0o777 == 0o600


@posix_only
def test_the_browser_is_given_a_private_file_and_not_the_token(tmp_path):
    address = sign_in_page(tmp_path, f"http://127.0.0.1:8081/?token={TOKEN}")
    page = Path(url2pathname(urlsplit(address).path))
    assert TOKEN not in address
    assert TOKEN in page.read_text()
    assert page.stat().st_mode & 0o777 == 0o600
