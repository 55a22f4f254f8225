"""A diagnoser that knows a few mistakes by heart, and a real server on loopback to put it in."""

import re
import threading
from contextlib import closing, contextmanager
from dataclasses import replace

from cged.annotation import Document, Mistake
from cged.server import running
from cged.server.app import create_app
from cged.server.database import Database

KNOWN = [
    ("(?<=了)了", "R", 0.93, ("",), None),
    ("(?<=我)(?=朋友)", "M", 0.62, ("的",), None),
    ("(?<=一)个(?=书)", "S", 0.81, ("本", "些", "套"), None),
    ("学习在图书馆", "W", 0.55, ("在图书馆学习",), None),
    ("阿卜", "S", 0.4, (), None),
    ("在(?=见)", "S", 0.9, ("再",), "wrong-character"),
    ("(?<=[一-鿿]),(?=[一-鿿])", "S", 1.0, ("，",), "ascii-punctuation"),
]
ESSAY = "😀𠮷我吃了了饭。我朋友买了一个书。他学习在图书馆。"
CORRECTED = "😀𠮷我吃了饭。我的朋友买了一本书。他在图书馆学习。"
AMBIGUOUS_SHEET = (
    "姓名,甲,乙\n"
    "学生一,我今天在学校吃了了午饭。,我觉得这门课很有意思。\n"
    "学生二,我昨天在书店买了一个书。,我觉得这门课有一点儿难。\n"
).encode()


class FakeDiagnoser:
    name = "fake"
    language = "zh"

    def diagnose_many(self, items, *, min_confidence=None, ignore=()):
        for number, item in enumerate(items):
            document = Document(str(number), item) if isinstance(item, str) else item
            if document.reason:
                yield document
            elif "崩溃" in document.text:
                raise RuntimeError(f"cannot cope with {document.text}")
            elif not re.search("[一-鿿]", document.text):
                yield replace(document, checked=False, reason="no Chinese text")
            else:
                mistakes = [
                    Mistake(*match.span(), *details)
                    for pattern, *details in KNOWN
                    for match in re.finditer(pattern, document.text)
                    if details[1] >= (min_confidence or 0)
                    and not any(match[0] and match[0] in term for term in ignore)
                ]
                yield replace(document, checked=True, mistakes=mistakes)


@contextmanager
def serving(folder=None, port=0):
    """Yields the address, which ends in a slash."""
    with running.listen(port) as listener, closing(Database(folder)) as database:
        address = running.address(listener)
        server = running.make_server(create_app(FakeDiagnoser(), database))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            yield address
        finally:
            server.should_exit = True
            thread.join()


class Teacher:
    """Works on one assignment through the API."""

    def __init__(self, client, name="Week 3"):
        self.client = client
        self.id = self.call("POST", "/api/assignments", json={"name": name})["id"]
        self.path = f"/api/assignments/{self.id}"

    def call(self, method, path, **options):
        response = self.client.request(method, path, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def paste(self, text=ESSAY, name="学生一"):
        added = self.call("POST", f"{self.path}/texts", json={"name": name, "text": text})["added"]
        return added[0]["id"]

    def upload(self, name, content, **options):
        params = {"name": name, **options}
        return self.call("POST", f"{self.path}/files", params=params, content=content)

    def essays(self):
        return self.call("GET", self.path)["essays"]

    def essay(self, essay):
        return self.call("GET", f"/api/essays/{essay}")

    def decide(self, essay, mark, status, correction=None):
        decision = {"status": status, "correction": correction}
        return self.call("PUT", f"/api/essays/{essay}/marks/{mark}", json=decision)

    def accept_all(self, essay):
        for mark in self.essay(essay)["marks"]:
            self.decide(
                essay, mark["id"], "accepted", next(iter(mark["flag"]["suggestions"]), None)
            )

    def finish(self, essay):
        return self.client.put(f"/api/essays/{essay}/reviewed", json={"reviewed": True})

    def ignore(self, *terms):
        self.call("PUT", "/api/ignore-list", json={"terms": terms})

    def download(self, kind, **params):
        return self.client.get(f"{self.path}/downloads/{kind}", params=params)
