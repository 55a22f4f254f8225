"""The auxiliary heads that a preset can name."""

from __future__ import annotations

from cged.training.heads.answer import AnswerHead
from cged.training.heads.character import CharacterHead
from cged.training.heads.labelling import column_head
from cged.training.heads.language_model import LanguageModel
from cged.training.heads.order import OrderHead
from cged.training.heads.sentence import SentenceHead
from cged.training.parts import Head

HEADS: dict[str, type[Head]] = {
    "language_model": LanguageModel,
    "sentence": SentenceHead,
    "answer": AnswerHead,
    "character": CharacterHead,
    "order": OrderHead,
    "frequency": column_head("frequency"),
    "error_type": column_head("error_type"),
    "first_language": column_head("first_language"),
    "part_of_speech": column_head("part_of_speech"),
    "relation": column_head("relation"),
    "other_task": column_head("other_task"),
}
