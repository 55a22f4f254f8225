"""`cged align`: corrected texts in, training data out."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from cged.annotation import Document
from cged.atomic import replacing
from cged.cli.console import tell
from cged.cli.writing.text_file import stamped_text
from cged.errors import CgedError, InputError


def align(
    paths: Annotated[
        list[Path],
        typer.Argument(
            metavar="PATH...",
            help="Pair files: 'original<TAB>correction', Lang-8, MuCGEC, M2, FCGEC or SIGHAN. "
            "With --corrected, the original essay or folder of essays.",
        ),
    ],
    corrected: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="The corrected essay, or folder with the same names."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here instead of standard output.")
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that may hold your own work.")
    ] = False,
) -> None:
    """Turn texts and their corrections into CGED XML for `cged train --train`."""
    from cged.cli.writing.overwriting import Guard
    from cged.formats.cged_xml import render

    inputs = [*paths, corrected] if corrected else paths
    for path in inputs:
        if not path.exists():
            raise InputError(path, "no such file or folder")
    if str(out) == "-":
        out = None
    if out:
        _refuse_input(out, inputs)
        Guard([], [], force=force).check(out, precious=False)
    units = render(_aligned(_pairs(paths, corrected)))
    if out is None:
        sys.stdout.writelines(units)
        return
    with replacing(out) as draft, stamped_text(draft) as file:
        file.writelines(units)


def _refuse_input(out: Path, inputs: list[Path]) -> None:
    if out.is_dir():
        raise CgedError(f"{out}: is a folder, and --out names one file")
    for path in inputs:
        if out.exists() and out.samefile(path):
            raise CgedError(f"{out}: is an input, and is never overwritten; choose another --out")
        if any(
            place.is_relative_to(path.resolve()) for place in (out.resolve(), out.parent.resolve())
        ):
            raise CgedError(f"{out}: is inside the input folder {path}; choose another --out")


def _pairs(paths: list[Path], corrected: Path | None) -> Iterable[Document]:
    from cged.datasets.align.pairs import read_pair_file, read_versions

    if corrected:
        if len(paths) > 1:
            raise CgedError("--corrected goes with one original file or folder")
        return read_versions(paths[0], corrected)
    for path in paths:
        if path.is_dir():
            raise InputError(path, "is a folder; name its corrected version with --corrected")

    def rows(path: Path) -> Iterator[Document]:
        # A lone file keeps its own ids, so that a reference and a prediction share them.
        prefix = f"{path.name}:" if len(paths) > 1 else ""
        return (replace(row, id=prefix + row.id) for row in read_pair_file(path))

    return chain.from_iterable(map(rows, paths))


def _aligned(pairs: Iterable[Document]) -> Iterator[Document]:
    from cged.datasets.align import align_document
    from cged.formats.cged_units import UniqueIds
    from cged.text.script import HAN

    unique = UniqueIds()
    units = mistakes = left_out = 0
    first_left_out = ""
    for pair in pairs:
        unit = align_document(pair) if HAN.search(pair.text or "") else None
        if unit is None:
            left_out, first_left_out = left_out + 1, first_left_out or pair.id
            continue
        units, mistakes = units + 1, mistakes + len(unit.mistakes)
        yield replace(unit, id=unique(unit.id))
    if left_out:
        tell(
            f"note: left out {left_out} text(s), first {first_left_out}: "
            "rewritten, commented on, too long or not Chinese"
        )
    if not units:
        raise CgedError("found no text with a usable correction")
    tell(f"Aligned {units} text(s), with {mistakes} mistake(s).")
