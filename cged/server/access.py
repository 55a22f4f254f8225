"""The token that guards what is stored from the computer's other accounts."""

from __future__ import annotations

import hmac
import os
import secrets
from contextlib import suppress
from html import escape
from pathlib import Path

from starlette.datastructures import Headers

from cged.errors import CgedError

FILE_NAME = "token"
_SIGN_IN_PAGE = "sign-in.html"
_SHORTEST = 32


def read_token(folder: Path | None) -> str:
    """The one kept in the folder, so that an open page is still signed in after a restart."""
    fresh = secrets.token_hex(24)
    if folder is None:
        return fresh
    path = folder / FILE_NAME
    with suppress(OSError, ValueError):
        kept = path.read_text("ascii").strip()
        # One that others could read, as after a careless copy, is no secret any more.
        exposed = os.name == "posix" and path.stat().st_mode & 0o077
        if len(kept) >= _SHORTEST and kept.isalnum() and not exposed:
            return kept
    _write_privately(path, f"{fresh}\n")
    return fresh


def is_token(offered: str, token: str) -> bool:
    return hmac.compare_digest(offered.encode(errors="replace"), token.encode())


def is_signed_in(headers: Headers, token: str) -> bool:
    """A header and not a cookie, which a browser would send to every port of this computer."""
    scheme, _, offered = headers.get("authorization", "").partition(" ")
    return scheme.lower() in ("bearer", "token") and is_token(offered.strip(), token)


def sign_in_page(folder: Path, link: str) -> str:
    """The address of a private file that leads to the link. Any account can read a command line."""
    path, target = folder / _SIGN_IN_PAGE, escape(link)
    _write_privately(
        path,
        f'<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0;url={target}">'
        f'<title>cged</title><a href="{target}">cged</a>\n',
    )
    return path.as_uri()


def _write_privately(path: Path, text: str) -> None:
    try:
        path.unlink(missing_ok=True)
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(text)
    except OSError as error:
        raise CgedError(f"{path}: cannot be written: {error.strerror}") from error
