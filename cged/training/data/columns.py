"""The further labels that auxiliary heads learn from."""

from __future__ import annotations

import logging
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from cged.annotation import Document
from cged.datasets import catalogue
from cged.errors import InputError
from cged.formats import fce_tokens
from cged.formats.corpus import read_token_sentences
from cged.formats.english import fce
from cged.formats.english.token_rows import TokenSentence
from cged.text.features import plain
from cged.training.examples import Columns, Example, examples
from cged.training.preset import OTHER_TASK_HEAD, Preset
from cged.training.sources import Files

log = logging.getLogger(__name__)

_SPACY_MODEL = "en_core_web_sm"
_FROM_FCE = {"error_type", "first_language"}
_FROM_SPACY = {"part_of_speech", "relation"}


def english_columns(preset: Preset, files: Files) -> dict[str, Columns]:
    """For each training text, a label for each of its words under each column that can be had."""
    wanted = preset.heads.keys()
    if preset.text.language != "en" or not wanted & (_FROM_FCE | _FROM_SPACY):
        return {}
    paths = files.train or [catalogue.locate(n, files.corpora)[0] for n in preset.data.annotated]
    sentences = [sentence for path in paths for sentence in read_token_sentences(path)]
    is_fce = not files.train and preset.data.annotated == ["fce-train"]
    if wanted & _FROM_FCE and is_fce and catalogue.present("fce-scripts", files.corpora):
        (scripts,) = catalogue.locate("fce-scripts", files.corpora)
        sentences = fce_tokens.annotate(sentences, fce.read_answers(scripts))
    if wanted & _FROM_SPACY:
        sentences = _parsed(sentences)
    return {
        " ".join(sentence.tokens): {n: c for n, c in sentence.columns.items() if n in wanted}
        for sentence in sentences
    }


def _parsed(sentences: list[TokenSentence]) -> list[TokenSentence]:
    try:
        import spacy

        parser = spacy.load(_SPACY_MODEL, exclude=["ner", "lemmatizer", "attribute_ruler"])
    except (ImportError, OSError):
        log.warning(
            'parts of speech and relations need spaCy: pip install ".[english]", '
            "then python -m spacy download %s",
            _SPACY_MODEL,
        )
        return sentences
    given = (spacy.tokens.Doc(parser.vocab, list(sentence.tokens)) for sentence in sentences)
    return [
        replace(
            sentence,
            columns={
                **sentence.columns,
                "part_of_speech": tuple(token.tag_ for token in parsed),
                "relation": tuple(token.dep_ for token in parsed),
            },
        )
        for sentence, parsed in zip(sentences, parser.pipe(given), strict=True)
    ]


def with_frequencies(pool: Sequence[Example]) -> list[Example]:
    counts = Counter(word for example in pool for word in plain(example.forms))

    def frequencies(example: Example) -> tuple[str, ...]:
        return tuple(str(int(math.log(counts[word]))) for word in plain(example.forms))

    return [e._replace(columns={**(e.columns or {}), "frequency": frequencies(e)}) for e in pool]


def other_task_examples(preset: Preset, files: Files) -> Iterator[Example]:
    task = preset.data.other_task
    if task is None:
        return
    path = catalogue.locate(task.corpus, files.corpora)[0]
    for sentence in read_token_sentences(path):
        if task.column not in sentence.columns:
            present = ", ".join(sentence.columns) or "none"
            raise InputError(path, f"has no {task.column} column; it has {present}")
        labels = {OTHER_TASK_HEAD: sentence.columns[task.column]}
        yield from examples(Document(sentence.id, " ".join(sentence.tokens)), preset.text, labels)
