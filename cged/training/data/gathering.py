"""From a run's documents to its pools of examples. Text is segmented here, once."""

from __future__ import annotations

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from cged.annotation import Document
from cged.datasets.align import align_document
from cged.datasets.answers import with_answers
from cged.datasets.injection import Injector
from cged.diagnosis.suggestions.answers import can_be_suggested
from cged.text import words
from cged.text.features import plain
from cged.text.script import simplify
from cged.text.sentences import TextSettings
from cged.training.data.columns import english_columns, other_task_examples, with_frequencies
from cged.training.data.examples import Columns, Example, examples
from cged.training.data.pools import FixedPool, InjectedPool, Pool, RepeatedPool
from cged.training.data.sounds import sound_alikes
from cged.training.data.word_vectors import Vectors, read_vectors
from cged.training.preset import OTHER_TASK_POOL, Preset
from cged.training.sources import Files, read_sources

LANGUAGE_MODEL = "language-model"
_ANSWER_VOTES = 4
"""A word that was once the answer counts as much as this many uses in correct text."""


@dataclass
class TrainingData:
    pools: dict[str, Pool]
    development: list[Document]
    held_aside: list[Document]
    answer_counts: Counter[str]
    texts: list[str]
    """The learners' texts and corrections, to be fingerprinted."""
    account: dict[str, dict[str, int]]
    digest: str
    vectors: Vectors


def gather(preset: Preset, files: Files) -> TrainingData:
    sources = read_sources(preset, files)
    wanted = {pool for stage in preset.stages for pool in stage.mix}
    injects = bool(wanted & {"injected", "injected-native", "unlabelled"})
    seen: set[str] = set()
    annotated, related, pairs = (
        _unseen(sources.documents[role], seen) for role in ("annotated", "related", "pairs")
    )
    pairs = [aligned for aligned in map(align_document, pairs) if aligned]
    if injects or preset.heads.keys() & {"answer", "order"}:
        annotated, related = list(map(with_answers, annotated)), list(map(with_answers, related))

    cutter = _Cutter(preset.text, english_columns(preset, files))
    fixed = {
        "annotated": cutter.new_examples(annotated),
        "corrected": cutter.new_examples(_corrections(annotated)),
        "related": cutter.new_examples(related),
        "pairs": cutter.new_examples(pairs),
        "other-corrected": cutter.new_examples(_corrections([*related, *pairs])),
        "native": cutter.new_examples(sources.documents["native"]),
    }
    if "frequency" in preset.heads:
        fixed["annotated"] = with_frequencies(fixed["annotated"])
    by_learners = [e for name, pool in fixed.items() if name != "native" for e in pool]
    correct = [example for example in by_learners if not example.spans]
    lm_documents = sources.documents["language_model"]
    if preset.data.language_model:
        lm_examples = _Cutter(preset.text, {}).new_examples(_correct_texts(lm_documents))
        fixed[LANGUAGE_MODEL] = lm_examples or correct

    fixed[OTHER_TASK_POOL] = list(other_task_examples(preset, files))
    vectors = {}
    if files.vectors:
        known = {word for pool in fixed.values() for e in pool for word in plain(e.forms)}
        vectors = read_vectors(files.vectors, known)

    pools: dict[str, Pool] = {name: FixedPool(pool) for name, pool in fixed.items()}
    if "repeated" in wanted:
        pools["repeated"] = RepeatedPool(correct, preset.text)
    if injects:
        injector = _learn_injector([*annotated, *related, *pairs], correct)
        wrong = [example for example in by_learners if example.spans]
        bases = {"injected": correct, "injected-native": fixed["native"], "unlabelled": wrong}
        pools |= {name: InjectedPool(base, injector, preset.text) for name, base in bases.items()}
    learners = [*annotated, *related, *pairs, *lm_documents]
    return TrainingData(
        pools=pools,
        development=sources.development,
        held_aside=list(map(with_answers, sources.held_aside)),
        answer_counts=_answer_counts(by_learners) if "answer" in preset.heads else Counter(),
        texts=[text for d in learners for text in (d.text or "", *d.corrections)],
        account=sources.account,
        digest=_digest([*sources.documents.values(), sources.development], fixed.values()),
        vectors=vectors,
    )


class _Cutter:
    """Cuts documents into examples, and leaves out a sentence that it has already given."""

    def __init__(self, text: TextSettings, columns: Mapping[str, Columns]) -> None:
        self._text, self._columns = text, columns
        self._given: set[tuple[str, ...]] = set()

    def new_examples(self, documents: Iterable[Document]) -> list[Example]:
        new = []
        for document in documents:
            for example in examples(document, self._text, self._columns.get(document.text or "")):
                if example.forms not in self._given:
                    self._given.add(example.forms)
                    new.append(example)
        return new


def _unseen(documents: Iterable[Document], seen: set[str]) -> list[Document]:
    unseen = []
    for document in documents:
        if document.text and document.text not in seen:
            seen.add(document.text)
            unseen.append(document)
    return unseen


def _corrections(documents: Iterable[Document]) -> Iterator[Document]:
    return (Document(d.id, correction) for d in documents for correction in d.corrections)


def _correct_texts(documents: Iterable[Document]) -> Iterator[Document]:
    return (Document(d.id, text) for d in documents for text in d.corrections or (d.text,))


def _learn_injector(documents: Iterable[Document], correct: Iterable[Example]) -> Injector:
    simplified = [
        Document(
            document.id,
            simplify(document.text or ""),
            tuple(
                replace(mistake, suggestions=tuple(map(simplify, mistake.suggestions)))
                for mistake in document.mistakes
            ),
            corrections=tuple(map(simplify, document.corrections)),
        )
        for document in documents
    ]
    counts = Counter(character for example in correct for character in example.text)
    common_first = [character for character, _ in counts.most_common()]
    return Injector.learn(simplified, sound_alikes=sound_alikes(common_first))


def _answer_counts(by_learners: Iterable[Example]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for example in by_learners:
        for span in example.spans or ():
            if span.type in "SM":
                counts.update(span.suggestions * _ANSWER_VOTES)
        if not example.spans:
            counts.update(words.cut(example.text))
            counts.update(example.forms)
    return Counter({answer: n for answer, n in counts.items() if can_be_suggested(answer)})


def _digest(groups: Iterable[Iterable[Document]], pools: Iterable[Iterable[Example]]) -> str:
    digest = hashlib.sha256()
    for documents in groups:
        for document in documents:
            spans = [(m.start, m.end, m.type, *m.suggestions) for m in document.mistakes]
            digest.update(ascii((document.text, spans, document.corrections)).encode())
        digest.update(b"\n")
    for example in (example for pool in pools for example in pool if example.columns):
        digest.update(ascii((example.forms, example.columns)).encode())
    return digest.hexdigest()[:16]
