from concurrent.futures import ThreadPoolExecutor

import pytest

from cged.server.checker import MAX_CHARACTERS
from tests.server.support import ESSAY


def test_offsets_count_code_points(client):
    answer = client.post("/api/diagnose", json={"text": "😀𠮷我吃了了饭。"}).json()
    assert answer["checked"]
    (mistake,) = answer["mistakes"]
    documented = {"start": 5, "end": 6, "type": "R", "confidence": 0.93, "suggestions": [""]}
    assert mistake.items() >= {**documented, "label": None, "sure": True}.items()


def test_a_doubtful_mark_is_given_and_says_so(client):
    (mistake,) = client.post("/api/diagnose", json={"text": "他叫阿卜杜拉。"}).json()["mistakes"]
    assert (mistake["sure"], mistake["likely_suggestions"]) == (False, 1)


def test_many_texts_come_back_in_order_and_no_chinese_is_no_verdict(client):
    answers = client.post("/api/diagnose-many", json={"texts": [ESSAY, "Hello", "你好。"]}).json()
    assert [(a["checked"], len(a["mistakes"])) for a in answers] == [
        (True, 4),
        (False, 0),
        (True, 0),
    ]
    assert answers[1]["reason"] == "no Chinese text"


def test_options_reach_the_diagnoser(client):
    body = {"text": ESSAY, "min_confidence": 0.7, "ignore": ["个"]}
    assert [m["type"] for m in client.post("/api/diagnose", json=body).json()["mistakes"]] == ["R"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{}", "body.text: Field required"),
        (b'{"text": "a", "min_confidence": 70}', "min_confidence"),
        (b'{"text": "a", "min_confidence": NaN}', "min_confidence"),
        (b'{"text": "a", "minConfidence": 0.7}', "minConfidence"),
        (b'{"text": "\\ud83d"}', "unicode"),
        (b'{"text": ', "JSON"),
        (b'{"text": "%b"}' % (b"a" * (MAX_CHARACTERS + 1)), "at most 1000000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_told_why(client, body, cause):
    headers = {"Content-Type": "application/json"}
    response = client.post("/api/diagnose", content=body, headers=headers)
    assert response.status_code == 422
    assert cause in response.json()["detail"]


def test_openapi_describes_every_operation(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/diagnose", "/v2/check", "/v2/languages", "/api/essays/{essay}"} <= set(paths)
    assert all(op["description"] for methods in paths.values() for op in methods.values())


def test_sixteen_clients_at_once_get_the_answers_that_one_gets(client):
    def ask(number):
        text = "好" * number + ESSAY
        return (
            client.post("/api/diagnose", json={"text": text}).json()["mistakes"],
            client.post("/v2/check", data={"text": text}).json()["matches"],
        )

    alone = [ask(number) for number in range(16)]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(ask, range(16))) == alone
    assert len({str(answer) for answer in alone}) == 16
