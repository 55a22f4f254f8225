"""The Chinese systems that are not networks: the paper's feature CRF, and plain lookup."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import sklearn_crfsuite

from cged.annotation import Document, Mistake
from cged.datasets import catalogue
from cged.text.features import Forms
from cged.text.sentences import Sentence, sentences
from cged.text.tags import LABELS, to_tags
from cged.training.data.gathering import gather
from cged.training.preset import Preset
from cged.training.sources import Files
from eval.experiments import Predictor


def lookup() -> Predictor:
    """No model: copy the mistakes of a 2016 training unit that has the very same text."""
    known = {unit.text: unit.mistakes for unit in catalogue.load("hsk2016-train")}
    return lambda units: (replace(unit, mistakes=known.get(unit.text, ())) for unit in units)


def feature_crf(preset: Preset) -> Predictor:
    """A linear CRF over windows of words, on the preset's annotated data. It takes its best path.

    It gets no corrected text: with that, it marks next to nothing.
    """
    labels = LABELS["zh"]
    pool = gather(preset, Files()).pools["annotated"].examples
    model = sklearn_crfsuite.CRF(c1=0.05, c2=0.1, max_iterations=80, min_freq=2)
    model.fit(
        (_features(example.forms) for example in pool),
        ([labels[tag] for tag in to_tags(e.spans or (), len(e.forms), labels)] for e in pool),
    )

    def predict(units: Sequence[Document]) -> Iterator[Document]:
        for unit in units:
            mistakes = (
                mistake
                for sentence in sentences(unit.text or "", preset.text)
                for mistake in _spans(
                    sentence, model.predict_single(_features(sentence.tokens.forms))
                )
            )
            yield replace(unit, mistakes=tuple(mistakes))

    return predict


def _features(forms: Forms) -> list[dict[str, str]]:
    words = ["<s>", "<s>", *forms, "</s>", "</s>", "</s>"]
    return [
        {
            **{f"word{offset}": words[at + offset] for offset in range(-2, 3)},
            **{f"pair{offset}": "|".join(words[at + offset :][:2]) for offset in range(-2, 2)},
            "triple": "|".join(words[at - 1 : at + 2]),
            "around": f"{words[at - 1]}|{words[at + 1]}",
            "left edge": words[at - 1][-1] + words[at][0],
            "right edge": words[at][-1] + words[at + 1][0],
            "length": str(len(words[at])),
        }
        for at in range(2, len(forms) + 3)
    ]


def _spans(sentence: Sentence, tags: Sequence[str]) -> Iterator[Mistake]:
    for first, tag in enumerate(tags):
        if tag.startswith("B-") and first in sentence.own:
            end = first + (tag != "B-M")
            while end < len(sentence.tokens) and tag != "B-M" and tags[end] == f"I-{tag[2:]}":
                end += 1
            if end <= len(sentence.tokens):
                yield Mistake(*sentence.span(first, end), tag[2:])  # type: ignore[arg-type]
