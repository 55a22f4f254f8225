"""Listening on loopback."""

from __future__ import annotations

import errno
import logging
import socket

import uvicorn
from starlette.types import ASGIApp

from cged.errors import CgedError

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    """Port 0 takes any free port."""
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CgedError(
                f"Port {port} is in use. If cged is running already, open "
                "the link that it printed; if not, choose another port with --port."
            ) from error
        raise CgedError(
            f"Cannot listen on port {port}: {error.strerror}. Choose another with --port."
        ) from error
    # asyncio leaves this unset on a socket that it is given, and each answer then waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    return f"http://{LOOPBACK}:{listener.getsockname()[1]}/"


def make_server(app: ASGIApp) -> uvicorn.Server:
    # Its warnings quote the part of a form that it could not parse.
    logging.getLogger("python_multipart").setLevel(logging.CRITICAL)
    config = uvicorn.Config(
        app,
        access_log=False,  # A GET to /v2/check has the text in its address.
        log_config=None,
        log_level="error",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)
