"""The auxiliary heads that a preset can name."""

from __future__ import annotations

from cged.training.heads.language_model import LanguageModel
from cged.training.heads.sentence import SentenceHead
from cged.training.heads.suggestion import AnswerHead, OrderHead
from cged.training.parts import Head

HEADS: dict[str, type[Head]] = {
    "language_model": LanguageModel,
    "sentence": SentenceHead,
    "answer": AnswerHead,
    "order": OrderHead,
}
