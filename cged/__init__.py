"""Find the mistakes in text by learners of Chinese."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cged.annotation import Document, Mistake, corrected
from cged.errors import CgedError, InputError

if TYPE_CHECKING:
    from cged.diagnosis.diagnoser import Diagnoser, load
    from cged.intake.reading import read
    from cged.rewrites.differences import marks_between
    from cged.rewrites.drafts import with_earlier
    from cged.rewrites.opinions import Opinion
    from cged.rewrites.teacher import with_correction
    from cged.rewrites.versions import with_versions
    from cged.scoring.edits.scores import EditScores, score_edits
    from cged.scoring.scores import Scores, score

__version__ = "0.6.0"
__all__ = [
    "CgedError",
    "Diagnoser",
    "Document",
    "EditScores",
    "InputError",
    "Mistake",
    "Opinion",
    "Scores",
    "corrected",
    "load",
    "marks_between",
    "read",
    "score",
    "score_edits",
    "with_correction",
    "with_earlier",
    "with_versions",
]

# Imported on first use, so that each command starts with only what it needs.
_HOMES = {
    "Diagnoser": "cged.diagnosis.diagnoser",
    "load": "cged.diagnosis.diagnoser",
    "read": "cged.intake.reading",
    "marks_between": "cged.rewrites.differences",
    "with_correction": "cged.rewrites.teacher",
    "with_earlier": "cged.rewrites.drafts",
    "with_versions": "cged.rewrites.versions",
    "Opinion": "cged.rewrites.opinions",
    "EditScores": "cged.scoring.edits.scores",
    "score_edits": "cged.scoring.edits.scores",
    "Scores": "cged.scoring.scores",
    "score": "cged.scoring.scores",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'cged' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
