import logging

import pytest

from cged.server import guard

EXTENSION = "chrome-extension://abcdefghijklmnop"


@pytest.mark.parametrize("host", ["school.example", "localhost.example:8081", "127.0.0.1.example"])
@pytest.mark.parametrize("path", ["/", "/api/assignments", "/v2/languages"])
def test_a_foreign_host_is_refused(client, host, path):
    assert client.get(path, headers={"Host": host}).status_code == 403


def test_localhost_and_the_pages_own_origin_are_served(client):
    headers = {"Host": "localhost:8081", "Origin": "http://localhost:8081"}
    assert client.get("/api/assignments", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://school.example"},
        {"Origin": "null"},
        {"Origin": "app://obsidian.md.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_delete(client, teacher, headers):
    teacher.paste()
    assert client.get(teacher.path, headers=headers).status_code == 403
    assert client.delete("/api/everything", headers=headers).status_code == 403
    assert client.post("/v2/check", data={"text": "你好"}, headers=headers).status_code == 403
    assert len(teacher.essays()) == 1


def test_a_link_may_lead_to_the_page_but_no_site_may_frame_it(client):
    response = client.get("/", headers={"Sec-Fetch-Site": "cross-site"})
    assert response.status_code == 200
    assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize("origin", [EXTENSION, "moz-extension://0a1b-2c3d", "app://obsidian.md"])
def test_add_ons_may_use_only_v2(client, origin):
    headers = {"Origin": origin, "Sec-Fetch-Site": "cross-site"}
    preflight = client.options(
        "/v2/check", headers={**headers, "Access-Control-Request-Method": "POST"}
    )
    answer = client.post("/v2/check", data={"text": "吃了了"}, headers=headers)
    assert len(answer.json()["matches"]) == 1
    assert {r.headers["Access-Control-Allow-Origin"] for r in (preflight, answer)} == {origin}
    assert client.get("/api/assignments", headers=headers).status_code == 403


@pytest.mark.parametrize("chunked", [False, True])
@pytest.mark.parametrize("route", ["diagnose", "check", "upload"])
def test_request_size_is_capped(client, teacher, monkeypatch, route, chunked):
    monkeypatch.setattr(guard, "MAX_BODY_BYTES", guard.MEGABYTE)
    monkeypatch.setattr(guard, "MAX_UPLOAD_BYTES", 2 * guard.MEGABYTE)
    path, media, megabytes = {
        "diagnose": ("/api/diagnose", "application/json", 1),
        "check": ("/v2/check", "application/x-www-form-urlencoded", 1),
        "upload": (f"{teacher.path}/files?name=a.txt", "text/plain", 2),
    }[route]
    body = b"text=" + b"a" * megabytes * guard.MEGABYTE
    content = iter([body]) if chunked else body
    response = client.post(path, content=content, headers={"Content-Type": media})
    assert ("Content-Length" not in response.request.headers) == chunked
    assert response.status_code == 413
    assert f"limit of {megabytes} MB" in response.text


def test_a_failure_is_logged_by_its_place_and_not_its_message(client, caplog):
    with caplog.at_level(logging.WARNING):
        response = client.post("/api/diagnose", json={"text": "我的秘密让它崩溃了。"})
    assert response.status_code == 500
    assert "RuntimeError" in caplog.text
    assert "fake_diagnoser.py" in caplog.text
    assert "秘密" not in caplog.text + response.text


def test_essays_stay_out_of_the_browsers_cache(client, teacher):
    assert client.get(f"/api/essays/{teacher.paste()}").headers["Cache-Control"] == "no-store"
