"""The steps of `cged diagnose`, in this process, so that one diagnosis serves every output."""

from __future__ import annotations

import io
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import redirect_stderr
from dataclasses import replace
from pathlib import Path

import docx

from cged.annotation import Document
from cged.cli.writing.outputs import Style, write_all
from cged.cli.writing.overwriting import Guard
from cged.cli.writing.targets import Format, targets_for
from cged.diagnosis.diagnoser import Diagnoser
from cged.intake.reading import read_inputs
from cged.reports.word.copy import marked_copy
from eval.waiting.inputs import SIZES, word_document
from eval.waiting.timing import seconds, shown

STEPS = ["Step", f"{SIZES[0]} essays", f"{SIZES[1]}", "Ratio", "Against diagnosis"]
COPIES = ["A Word copy of", "cged", "python-docx", "Ratio"]

_DIAGNOSIS = "Diagnosis by `fast`"
_OUTPUTS = {
    "Text report": ("a.txt", None, Style()),
    "JSON lines": ("a.jsonl", None, Style()),
    "Class report": ("a.html", None, Style()),
    "Class report, anonymous": ("b.html", None, Style(anonymous=True)),
    "Workbook": ("a.xlsx", None, Style()),
    "Word copies": ("word", Format.DOCX, Style()),
    "Word copies with tracked changes": ("changes", Format.DOCX, Style(copies="changes")),
    "Web copies": ("web", Format.HTML, Style()),
    "Exercises": ("exercises", Format.DOCX, Style()),
}


def _steps(
    diagnoser: Diagnoser, folder: Path, out: Path, found: list[Document]
) -> dict[str, float]:
    read: list[Document] = []
    times = {"Reading Word files": seconds(lambda: read.extend(read_inputs([folder])))}
    times[_DIAGNOSIS] = seconds(lambda: found.extend(diagnoser.diagnose_many(read)))
    for title, (name, format, style) in _OUTPUTS.items():
        exercises = name == "exercises"
        targets = targets_for([str(out / name)], format, exercises=exercises)
        targets = [target for target in targets if target.exercises == exercises]
        with redirect_stderr(io.StringIO()):
            times[title] = seconds(
                write_all, found, targets, style, Guard([], targets, force=False)
            )
    return times


def step_rows(
    diagnoser: Diagnoser, folders: Mapping[int, Path], scratch: Path
) -> tuple[list[Document], list[list[str]]]:
    """Also the larger class, diagnosed. A first pass loads the libraries, which is start-up."""
    found: defaultdict[int, list[Document]] = defaultdict(list)
    _, few, many = (
        _steps(diagnoser, folders[size], scratch / f"steps-{turn}", found[turn])
        for turn, size in enumerate((SIZES[0], *SIZES))
    )
    return found[2], [
        [
            t,
            shown(few[t]),
            shown(many[t]),
            f"{many[t] / few[t]:.1f}",
            f"{many[t] / many[_DIAGNOSIS]:.2f}",
        ]
        for t in few
    ]


def _with_python_docx(document: Document) -> None:
    """The least that it could do: a comment for each sure mark, on a whole paragraph."""
    given = document.origin.word_file
    copy = docx.Document(io.BytesIO(given)) if given else word_document(document.text)
    for mark in document.mistakes:
        if mark.sure:
            copy.add_comment(copy.paragraphs[0].runs, "".join(mark.suggestions), "cged")
    copy.save(io.BytesIO())


def copy_rows(diagnosed: Sequence[Document]) -> Iterator[list[str]]:
    typed = [replace(d, origin=replace(d.origin, word_file=None)) for d in diagnosed]
    for title, essays in (("A plain text", typed), ("The student's Word file", diagnosed)):
        ours, theirs = (
            sum(min(seconds(write, essay) for _ in range(2)) for essay in essays) / len(essays)
            for write in (marked_copy, _with_python_docx)
        )
        yield [title, shown(ours), shown(theirs), f"**{ours / theirs:.2f}**"]
