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
from cged.datasets.overlap import Overlap
from cged.grammar.making import own_sentences
from cged.text.features import plain
from cged.text.script import simplify
from cged.text.sentences import TextSettings
from cged.training.data.columns import english_columns, other_task_examples, with_frequencies
from cged.training.data.pools import (
    FixedPool,
    InjectedPool,
    MaskedPool,
    Pool,
    RepeatedPool,
    TypoPool,
)
from cged.training.data.privacy import SharedRuns
from cged.training.data.slips import OWN_TIMES, SlipPool
from cged.training.data.typos import Typist
from cged.training.data.word_vectors import Vectors, read_vectors
from cged.training.examples import Columns, Example, examples
from cged.training.network import head_classes
from cged.training.preset import OTHER_TASK_POOL, Preset
from cged.training.sounds import sound_alikes
from cged.training.sources import Files, Sources, read_sources

LANGUAGE_MODEL = "language-model"
_BY_LEARNERS = ("annotated", "corrected", "related", "pairs", "other-corrected", "spelling")
_BY_NATIVES = ("native", "everyday")
_INJECTED = {"injected", "injected-native", "unlabelled"}
_TYPOS, _SLIPS = {"typos", "mistyped-pairs"}, {"slips", "unslipped"}
_EVERYDAY_TOKENS = range(5, 46)


@dataclass
class TrainingData:
    pools: dict[str, Pool]
    development: list[Document]
    corrected_development: dict[str, list[Document]]
    held_aside: list[Document]
    storable: SharedRuns | None
    """For a user's own texts, all that a model may list."""
    texts: list[str]
    """The learners' texts and corrections, to be fingerprinted."""
    account: dict[str, dict[str, int]]
    digest: str
    vectors: Vectors

    @property
    def by_learners(self) -> list[Example]:
        return [example for name in _BY_LEARNERS for example in self.pools[name].examples]

    @property
    def as_written(self) -> list[Example]:
        """Every sentence of the corpora, and none that is made up."""
        return self.by_learners + [e for name in _BY_NATIVES for e in self.pools[name].examples]


def gather(preset: Preset, files: Files) -> TrainingData:
    heads = head_classes(preset).values()
    sources = read_sources(preset, files, hold_aside=any(h.needs_held_aside for h in heads))
    seen: set[str] = set()
    annotated, related, pairs, spelling = (
        _unseen(sources.documents[role], seen)
        for role in ("annotated", "related", "pairs", "spelling")
    )
    pairs, spelling = _aligned(pairs), _aligned(spelling)
    related = _aligned(d for d in related if d.mistakes or d.corrections)
    if preset.pools & _INJECTED or any(head.needs_suggestions for head in heads):
        annotated, related = list(map(with_answers, annotated)), list(map(with_answers, related))

    cutter = _Cutter(preset.text, english_columns(preset, files))
    fixed = {
        "annotated": cutter.new_examples(annotated),
        "corrected": cutter.new_examples(_corrections(annotated)),
        "related": cutter.new_examples(related),
        "pairs": cutter.new_examples(pairs),
        "other-corrected": cutter.new_examples(_corrections([*related, *pairs])),
        "native": cutter.new_examples(sources.documents["native"]),
        # Their grammar is not corrected, so a sentence without a wrong character may be wrong.
        "spelling": [e for e in cutter.new_examples(spelling) if e.spans],
        "everyday": [
            example
            for example in cutter.new_examples(sources.documents["everyday"])
            if len(example.forms) in _EVERYDAY_TOKENS
        ],
    }
    if "frequency" in preset.heads:
        fixed["annotated"] = with_frequencies(fixed["annotated"])
    by_learners = [example for name in _BY_LEARNERS for example in fixed[name]]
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
    pools |= _made_up_pools(preset, fixed, correct, sources.recurring)
    if preset.pools & _INJECTED:
        injector = _learn_injector([*annotated, *related, *pairs], correct)
        wrong = [example for example in by_learners if example.spans]
        bases = {"injected": correct, "injected-native": fixed["native"], "unlabelled": wrong}
        pools |= {name: InjectedPool(base, injector, preset.text) for name, base in bases.items()}
    learners = [*annotated, *related, *pairs, *spelling, *lm_documents]
    return TrainingData(
        pools=pools,
        development=sources.development,
        corrected_development=sources.corrected_development,
        held_aside=list(map(with_answers, sources.held_aside)),
        storable=SharedRuns(learners, preset.text) if files.train else None,
        texts=[text for d in learners for text in (d.text or "", *d.corrections)],
        account=sources.account,
        digest=_digest(sources, fixed.values()),
        vectors=vectors,
    )


def _made_up_pools(
    preset: Preset, fixed: Mapping[str, list[Example]], correct: list[Example], held_out: Overlap
) -> dict[str, Pool]:
    """Only those that a stage reads, since some take a minute to prepare."""
    bases = [*fixed["everyday"], *correct]
    pools: dict[str, Pool] = {"masked": MaskedPool(bases)}
    if "repeated" in preset.pools:
        pools["repeated"] = RepeatedPool(correct, preset.text)
    if not preset.pools & (_TYPOS | _SLIPS):
        return pools
    written = (Document("", sentence) for sentence in own_sentences())
    own = _Cutter(preset.text, {}).new_examples(d for d in written if not held_out.recurs(d))
    if preset.pools & _TYPOS:
        typist = Typist([e.text for e in (*own, *bases, *fixed["native"])], fixed["spelling"])
        pools["typos"] = TypoPool([e for e in own + bases if len(e.forms) <= 30], typist)
        pools["mistyped-pairs"] = TypoPool(fixed["pairs"], typist)
    if preset.pools & _SLIPS:
        pools["slips"] = slipped = SlipPool(own, bases, preset.text)
        pools["unslipped"] = FixedPool(
            [*{e.forms: e for e in slipped.examples}.values(), *own * OWN_TIMES]
        )
    return pools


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


def _aligned(documents: Iterable[Document]) -> list[Document]:
    aligned = (d if d.mistakes else align_document(d) for d in documents)
    return [document for document in aligned if document]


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


def _digest(sources: Sources, pools: Iterable[Iterable[Example]]) -> str:
    """Checkpoints store it, so a role that they may not know counts only where it is used."""
    digest = hashlib.sha256()
    roles = sources.documents.items()
    groups = [found for role, found in roles if found or role not in ("spelling", "everyday")]
    for documents in (*groups, sources.development):
        for document in documents:
            spans = [(m.start, m.end, m.type, *m.suggestions) for m in document.mistakes]
            digest.update(ascii((document.text, spans, document.corrections)).encode())
        digest.update(b"\n")
    for example in (example for pool in pools for example in pool if example.columns):
        digest.update(ascii((example.forms, example.columns)).encode())
    return digest.hexdigest()[:16]
