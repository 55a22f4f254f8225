"""Downloading the official CGED files from their pinned addresses."""

from __future__ import annotations

import hashlib
import io
from pathlib import Path
from typing import TYPE_CHECKING

from cged.atomic import replacing, write_text
from cged.datasets.catalogue import OFFICIAL_ADDRESS, CorpusFile
from cged.errors import CgedError, InputError

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

TERMS = """\
The CGED data sets come from the NLPTEA shared tasks (Lee, Rao, Yu, Xun, Zhang and Chang 2016;
Rao et al. 2017, 2018, 2020), and were annotated at Beijing Language and Culture University and
National Taiwan Normal University.
Their terms are CC BY-NC-ND 4.0: for evaluation, research and free public-benefit services only.
Models trained on them are for non-commercial use too."""

LARGEST_DOWNLOAD = 64 << 20


class _Download(io.BytesIO):
    def write(self, data: ReadableBuffer, /) -> int:
        if self.tell() > LARGEST_DOWNLOAD:
            raise OSError(f"it is larger than the limit of {LARGEST_DOWNLOAD >> 20} MB")
        return super().write(data)


def matches(data: bytes, checksum: str | None) -> bool:
    blob = hashlib.sha1(b"blob %d\0" % len(data) + data).hexdigest()
    return checksum in (f"git-blob:{blob}", f"sha256:{hashlib.sha256(data).hexdigest()}")


def fetch(file: CorpusFile, folder: Path, address: str = OFFICIAL_ADDRESS) -> bool:
    """Bring one file, unless it is there already, and say whether it was downloaded."""
    import pooch

    path = folder / file.path
    if path.exists():
        if not matches(path.read_bytes(), file.checksum):
            raise InputError(path, "differs from the official file; move it away and fetch again")
        return False
    url = f"{address.rstrip('/')}/{file.remote}"
    download = _Download()
    try:
        pooch.HTTPDownloader(chunk_size=1 << 16, timeout=60)(url, download, None)
    except OSError as error:
        raise CgedError(f"{url}: cannot be downloaded: {_first_cause(error)}") from error
    if not matches(download.getvalue(), file.checksum):
        raise CgedError(f"{url}: does not match its checksum, so it was not kept")
    # The terms forbid passing the files on, wherever the folder lies.
    if not (ignore := path.with_name(".gitignore")).exists():
        write_text(ignore, "*\n")
    with replacing(path) as draft:
        draft.write_bytes(download.getvalue())
    return True


def _first_cause(error: BaseException) -> BaseException:
    """requests wraps "Connection refused" in three layers of object addresses."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return error
