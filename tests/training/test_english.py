import json
import sys
from itertools import product
from types import SimpleNamespace

import pytest

import cged
from cged.datasets.catalogue import KNOWN, load
from cged.errors import CgedError
from cged.text.features import TOKENIZER, encode
from cged.training import checkpoint, runs
from cged.training.data.epochs import Batches
from cged.training.data.gathering import gather
from cged.training.preset import load_preset
from cged.training.sources import Files
from tests.training import tiny

HEADS = ["frequency", "error_type", "first_language", "part_of_speech", "relation"]
SENTENCES = [
    [who, verb, "to", "the", place, "."]
    for place, who, verb in product(
        ["park", "shop", "station", "beach", "library", "zoo"],
        ["She", "He", "Mum", "Dad"],
        ["walk", "walks", "run", "runs"],
    )
]
CHUNKS = {"other_task": {"corpus": "conll2000-train", "column": "chunk"}}


def is_wrong(words):
    return not words[1].endswith("s")


def install(corpora, name, content):
    path = corpora / KNOWN[name].files[0].path
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")


def detection_tsv(sentences):
    return "\n".join(
        "".join(f"{w}\t{'ci'[at == 1 and is_wrong(words)]}\n" for at, w in enumerate(words))
        for words in sentences
    )


def script(number, words):
    verb = len(words[0]) + 1
    edits = [[verb, verb + len(words[1]), "go", "AGV"]] * is_wrong(words)
    text = " ".join(words).replace(" .", ".")
    record = {"id": number, "q": 1, "l1": ["ca", "ko"][number % 2], "text": text}
    return json.dumps(record | {"edits": [[0, edits]]}) + "\n"


@pytest.fixture
def files(tmp_path):
    corpora, train = tmp_path / "corpora", SENTENCES[:80]
    install(corpora, "fce-train", detection_tsv(train))
    install(corpora, "fce-dev", detection_tsv(SENTENCES[80:]))
    install(corpora, "fce-scripts", "".join(script(*numbered) for numbered in enumerate(train)))
    chunks = (f"The DT B-NP\n{w} NN I-NP\nfell VBD B-VP\n" for w in ("price", "rain", "cup"))
    install(corpora, "conll2000-train", "\n".join(chunks))
    return Files(corpora=corpora)


def english(heads=(), stages=None, **changes):
    """The paper's preset, with sizes of the test's own."""
    sizes = {"embedding": 8, "hidden": 8, "letter_embedding": 4, "letter_hidden": 4, "dropout": 0}
    chosen = dict.fromkeys(load_preset("english").heads, False) | {
        name: {"hidden": 4, "weight": "learned" if name == "relation" else 0.1} for name in heads
    }
    own = {
        "encoder": sizes,
        "tagger": {"hidden": 8},
        "heads": chosen,
        "stages": stages or [tiny.stage(1, mix={"annotated": 1})],
        "training": {"optimizer": "adamw", "average_decay": 0, "patience": 20},
    }
    return load_preset("english", own | changes)


def losses_logged(folder):
    entries = map(json.loads, (folder / "log.jsonl").read_text().splitlines())
    return [{key.removesuffix("_loss") for key in e if key.endswith("_loss")} for e in entries]


@pytest.fixture
def spacy(monkeypatch):
    def parse(words):
        return [SimpleNamespace(tag_=f"tag{n}", dep_=f"dep{n}") for n in range(len(words))]

    parser = SimpleNamespace(vocab=None, pipe=lambda docs: map(parse, docs))
    tokens = SimpleNamespace(Doc=lambda _, words: words)
    fake = SimpleNamespace(load=lambda *_, **__: parser, tokens=tokens)
    monkeypatch.setitem(sys.modules, "spacy", fake)


def test_each_head_gets_its_own_labels(files, spacy):
    example = gather(english(HEADS), files).pools["annotated"].examples[0]
    assert example.forms == ("She", "walk", "to", "the", "park", ".")
    assert example.columns == {
        "frequency": ("2", "2", "4", "4", "2", "4"),
        "error_type": ("-", "AGV", "-", "-", "-", "-"),
        "first_language": ("ca",) * 6,
        "part_of_speech": tuple(f"tag{n}" for n in range(6)),
        "relation": tuple(f"dep{n}" for n in range(6)),
    }


def test_a_model_with_all_five_heads_learns_and_marks_raw_text(files, spacy, tmp_path):
    out = tmp_path / "model"
    stages = [tiny.stage(18, mix={"annotated": 1}, batch_tokens=128, learning_rate=3e-2)]
    config = runs.train(english(HEADS, stages), files, out, device="cpu")
    assert losses_logged(out)[0] == {"tagger", *HEADS}
    assert config.made_by["scores"]["development"]["f0.5"] > 0.9
    assert json.loads((out / "vocabularies.json").read_bytes()).keys() == {"tokens", "letters"}
    text = "He runs to the shop.  She walk to the\npark."
    found = cged.load(out).diagnose(text)
    assert [(text[m.start : m.end], m.type) for m in found] == [("walk", "E")]


def test_without_spacy_it_trains_the_heads_that_it_can(files, fit, tmp_path, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "spacy", None)
    fit(english(HEADS), files, tmp_path / "model")
    assert losses_logged(tmp_path / "model") == [{"tagger", *HEADS[:3]}]
    assert "need spaCy" in caplog.text
    assert "without the part_of_speech head" in caplog.text


def test_pretraining_and_alternating_with_another_task(files, fit, tmp_path):
    alternating = tiny.stage(1, mix={"annotated": 1, "other-task": 1})
    preset = english(
        ["other_task"], [tiny.stage(1, mix={"other-task": 1}), alternating], data=CHUNKS
    )
    network = fit(preset, files, tmp_path / "model").network
    assert losses_logged(tmp_path / "model") == [{"other_task"}, {"other_task", "tagger"}]
    batches = Batches(network, gather(preset, files).pools)
    epoch = batches.epoch(preset.stages[1], "seed", taught=False)
    taught = [list(batches[step][0].targets) for step in epoch]
    assert taught == [["other_task"], ["tagger"]] * 3


def test_a_changed_corpus_of_the_other_task_is_refused(files, fit, tmp_path):
    preset = english(["other_task"], [tiny.stage(1, mix={"other-task": 1})], data=CHUNKS)
    fit(preset, files, tmp_path / "model")
    install(files.corpora, "conll2000-train", "Dogs NNS B-NP\nbark VBP B-VP\n")
    with pytest.raises(CgedError, match="the data changed"):
        fit(preset, files, tmp_path / "model", resume=True)


def test_a_column_that_the_corpus_lacks_is_named(files):
    data = {"other_task": {"corpus": "conll2000-train", "column": "upos"}}
    with pytest.raises(CgedError, match="has no upos column; it has pos, chunk"):
        gather(english(["other_task"], data=data), files)


def test_training_starts_from_word_vectors(files, fit, tmp_path):
    path = tmp_path / "vectors.txt"
    given = Files(corpora=files.corpora, vectors=path)
    still = english(stages=[tiny.stage(1, mix={"annotated": 1}, learning_rate=1e-9)])
    path.write_text("2 8\nPark 1 2 3 4 5 6 7 8\nshop -1 -2 -3 -4 -5 -6 -7 -8\n")
    fit(still, given, tmp_path / "model")
    network = checkpoint.best_network(tmp_path / "model")
    park, shop = network.encoder.embedding.weight[
        network.vocabularies["tokens"].ids(["park", "shop"])
    ]
    assert (park / park[0]).tolist() == pytest.approx(range(1, 9), abs=1e-3)
    assert park.allclose(-shop, atol=1e-5)
    path.write_text("1 2\npark 1 2\n")
    with pytest.raises(CgedError, match="vectors have 2 numbers"):
        fit(still, given, tmp_path / "other")


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_an_essay_gets_the_marks_that_training_scored(files, kind, request, tmp_path):
    encoder = request.getfixturevalue(kind) | {"word_pieces": True}
    stage = tiny.stage(4, mix={"annotated": 1}, pretrained_learning_rate=3e-3, batch_tokens=64)
    preset = english(stages=[stage], encoder=encoder, export={"quantise": True})
    config = runs.train(preset, files, tmp_path / "model", device="cpu")
    diagnoser, gold = cged.load(tmp_path / "model"), load("fce-dev", files.corpora)
    found = list(diagnoser.diagnose_many(gold))
    recorded = config.made_by["scores"]["development"]["f0.5"]
    assert 0.5 < recorded == pytest.approx(cged.score(gold, found).token.f05, abs=1e-4)
    essay = " ".join(unit.text for unit in gold).replace(" .", ".")
    in_essay = [(essay[m.start : m.end], m.confidence) for m in diagnoser.diagnose(essay)]
    assert in_essay == [
        (unit.text[m.start : m.end], pytest.approx(m.confidence, abs=1e-4))
        for unit in found
        for m in unit.mistakes
    ]


def test_a_checkpoint_that_stores_no_tokenizer_cuts_the_same_pieces(files, bert, fit, tmp_path):
    fit(english(encoder=bert | {"word_pieces": True}), files, tmp_path)
    run, words = checkpoint.read_run(tmp_path), [["She", "WALKED", "didn't", "."]]
    today = encode(words, run.network().vocabularies)["first_pieces"]
    del run.vocabularies[TOKENIZER]
    assert today.tolist() == [[0, 1, 2, 4, 7, 8]]
    assert encode(words, run.network().vocabularies)["first_pieces"].tolist() == today.tolist()
