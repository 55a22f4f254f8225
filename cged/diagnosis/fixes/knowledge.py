"""What a model that weighs its fixes knows, beside its network."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from cged.diagnosis.fixes.characters import Characters
from cged.diagnosis.folder import ModelConfig
from cged.diagnosis.suggestions.answers import Answers
from cged.diagnosis.suggestions.counts import Counts
from cged.diagnosis.suggestions.words import Words
from cged.errors import InputError
from cged.text.features import Vocabularies


class Knowledge(NamedTuple):
    characters: Characters
    answers: Answers
    counts: Counts
    words: Words

    @classmethod
    def read(cls, folder: Path, config: ModelConfig, vocabularies: Vocabularies) -> Knowledge:
        answers = Answers.read(folder, vocabularies, config)
        if not answers or not answers.counts:
            raise InputError(folder, "weighs its fixes but has no answers, so it is damaged")
        return cls(Characters(vocabularies["tokens"]), answers, answers.counts, Words.read(folder))
