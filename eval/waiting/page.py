"""The requests of the page and of an editor, sent to a real `cged serve`."""

from __future__ import annotations

import re
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, Self

import httpx

from eval.waiting import inputs
from eval.waiting.inputs import SIZES
from eval.waiting.timing import seconds, shown

DROPS = ["Model", "Dropped", "First essay open", "All checked", "Ratio", "A decision meanwhile"]
FILES = ["Word files, one by one", *map(str, SIZES), "Ratio"]
EDITS = ["Model", "Characters", "First check", "After one edit", "Ratio"]

_SECONDS_TO_FIND_A_FILE = 3
_SECONDS_BETWEEN_LOOKS = 0.1


class Server:
    def __init__(self, model: str, data: Path) -> None:
        self.model, start = model, time.perf_counter()
        options = ["--port", "0", "--model", model, "--data-dir", str(data)]
        command = [sys.executable, "-m", "cged", "serve", *options]
        self._process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        links = (re.search(r"(http://\S+)\?token=(\w+)", line) for line in self._process.stderr)
        address, token = next(filter(None, links)).groups()
        headers = {"Authorization": f"Bearer {token}"}
        self._client = httpx.Client(base_url=address, headers=headers, trust_env=False, timeout=600)
        self.call("GET", "/api/about")
        self.start_up = time.perf_counter() - start

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._client.close()
        self._process.terminate()
        self._process.communicate()

    def call(self, method: str, path: str, **options: Any) -> Any:
        response = self._client.request(method, path, **options).raise_for_status()
        return response.json() if response.content else None

    def new_assignment(self) -> str:
        made = self.call("POST", "/api/assignments", json={"name": "作业"})
        self.load(path := f"/api/assignments/{made['id']}")
        return path

    def load(self, assignment: str) -> list[dict[str, Any]]:
        self.call("GET", "/api/assignments")
        return self.call("GET", assignment)["essays"]

    def send(self, files: Mapping[str, bytes]) -> tuple[str, list[dict[str, Any]]]:
        """Into a new assignment, whose path and essays it returns."""
        path = self.new_assignment()
        folder = self.call("POST", f"{path}/folders", json={"names": list(files)})
        for name, content in files.items():
            query = {"name": name, "wait": False, **folder}
            self.call("POST", f"{path}/files", params=query, content=content)
        return path, self.load(path)

    def looks(self, assignment: str, essays: list[dict[str, Any]]) -> Iterator[None]:
        """Until every essay is checked."""
        awaited = {essay["id"] for essay in essays if essay["waiting"]}
        while awaited:
            yield
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            news = self.call("POST", f"{assignment}/progress", json={"essays": list(awaited)})
            assert not any(essay["reason"] for essay in news["settled"])
            awaited -= {essay["id"] for essay in news["settled"]}

    def decide(self, essay: dict[str, Any], status: str) -> None:
        path = f"/api/essays/{essay['id']}/marks/{essay['marks'][0]['id']}"
        self.call("PUT", path, json={"status": status})


def drop_rows(
    server: Server, files: Mapping[str, bytes], texts: Sequence[str], sizes: Sequence[int]
) -> Iterator[list[str]]:
    """The first drop meets a server that has done nothing yet, as a teacher's does."""
    time.sleep(_SECONDS_TO_FIND_A_FILE)
    for size in sizes:
        for title, name, content in (
            (f"A ZIP of {size} Word files", "class.zip", inputs.archive(files, size)),
            (f"A sheet of {size}", "class.xlsx", inputs.sheet(texts[:size])),
        ):
            start = time.perf_counter()
            path, essays = server.send({name: content})
            # The page asks once to learn that it is checked, and again to open it.
            _, essay = (server.call("GET", f"/api/essays/{essays[0]['id']}") for _ in range(2))
            first = time.perf_counter() - start
            assert (len(essays), essay["reason"]) == (size, None)
            decisions = [
                seconds(server.decide, essay, "open" if look % 2 else "dismissed")
                for look, _ in enumerate(server.looks(path, essays))
                if look < 3 and essay["marks"]
            ]
            whole = time.perf_counter() - start
            server.call("DELETE", "/api/everything")
            ratio, deciding = f"**{first / whole:.3f}**", decisions and shown(median(decisions))
            yield [f"`{server.model}`", title, shown(first), shown(whole), ratio, deciding or ""]


def file_rows(server: Server, files: Mapping[str, bytes]) -> Iterator[list[str]]:
    def upload(size: int) -> float:
        server.call("DELETE", "/api/everything")
        return seconds(lambda: list(server.looks(*server.send(dict(islice(files.items(), size))))))

    few, many = median(upload(SIZES[0]) for _ in range(3)), upload(SIZES[1])
    yield [
        f"Until `{server.model}` has checked all",
        shown(few),
        shown(many),
        f"**{many / few:.1f}**",
    ]


def edit_rows(server: Server, texts: Sequence[str]) -> Iterator[list[str]]:
    """Each edit puts a character into another place of the text."""

    def check(text: str) -> float:
        return seconds(server.call, "POST", "/v2/check", data={"text": text, "language": "zh-CN"})

    everything = "\n\n".join(texts)
    for size, trials in ((2000, 3), (20_000, 1)):
        server.call("DELETE", "/api/everything")
        firsts, agains = [], []
        for trial in range(trials):
            text = everything[trial * size : (trial + 1) * size]
            firsts.append(check(text))
            places = range(size // 10, size, size // 5)
            agains += [check(f"{text[:at]}了{text[at:]}") for at in places]
        first, again = median(firsts), median(agains)
        times = [shown(first), shown(again), f"**{again / first:.3f}**"]
        yield [f"`{server.model}`", f"{size:,}", *times]
