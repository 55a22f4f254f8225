"""A made-up learner, a preset and a BERT, each small enough to train in a second or two."""

import random
from contextlib import contextmanager
from itertools import product
from unittest import mock

from cged.annotation import Document, Mistake, corrected
from cged.datasets.catalogue import KNOWN, Corpus, CorpusFile
from cged.formats import cged_xml
from cged.training import checkpoint
from cged.training.preset import load_preset

WHO = ["我", "他", "我们", "你", "老师", "我的同屋", "妈妈", "朋友们"]
WHEN = ["昨天", "上午", "周末", "去年", "2023年", "今天"]
DID = [
    ("去", "学校"),
    ("吃", "饭"),
    ("买", "苹果"),
    ("看", "电影"),
    ("买", "iPhone"),
    ("写", "作业"),
    ("去", "图书馆"),
    ("喝", "茶"),
]

PRESET = """
[encoder]
kind = "bilstm"
embedding = 16
hidden = 16
dropout = 0.1

[data]
annotated = ["hsk2018-train"]
development = "hsk2017-test"

[[stages]]
epochs = 2
mix = { annotated = 1, corrected = 1 }
learning_rate = 2e-2
batch_tokens = 256
"""
CORRECTING = {"sentence": {"hidden": 8}, "answer": {"size": 8}, "order": {}}


def _unit(number, who, when, verb, thing):
    """A redundant 了, a missing 了, 门 for 们, or the time after the verb and its object."""
    head, done = who + when + verb, f"{verb}了{thing}"
    after_verb = len(head)
    kind = "RMW"[number % 3]
    if "们" in who and number % 2:
        at = who.index("们")
        text = who.replace("们", "门") + when + done + "。"
        mistake = Mistake(at, at + 1, "S", suggestions=("们",))
    elif kind == "M":
        text = f"{head}{thing}。"
        mistake = Mistake(after_verb, after_verb, "M", suggestions=("了",))
    elif kind == "W":
        text = f"{who}{done}{when}。"
        mistake = Mistake(len(who), len(text) - 1, "W", suggestions=(when + done,))
    else:
        text = f"{head}了了{thing}。"
        mistake = Mistake(after_verb + 1, after_verb + 2, "R", suggestions=("",))
    return Document(str(number), text, (mistake,), corrections=(corrected(text, [mistake]),))


_CHOICES = list(product(WHO, WHEN, DID))
random.Random(0).shuffle(_CHOICES)
UNITS = [_unit(number, who, when, *did) for number, (who, when, did) in enumerate(_CHOICES)]
TRAIN, UNSEEN = UNITS[:280], UNITS[340:]


def with_correct(units):
    return [*units, *(Document(f"{unit.id}-correct", unit.corrections[0]) for unit in units)]


DEV = with_correct(UNITS[280:340])


def write_xml(path, documents):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(cged_xml.render(documents)), encoding="utf-8")
    return path


@contextmanager
def corpora(folder):
    """Known corpora in place of the real ones. Yields the preset's `[data]` that names them."""
    write_xml(folder / "train.xml", TRAIN)
    write_xml(folder / "dev.xml", DEV)
    rows = (f"{unit.id}\t{unit.text}\t{unit.corrections[0]}\n" for unit in UNITS[280:340])
    (folder / "fixes.txt").write_text("".join(rows), encoding="utf-8")
    known = {
        "train": Corpus("training", (CorpusFile("train.xml"),)),
        "dev": Corpus("development", (CorpusFile("dev.xml"),)),
        "fixes": Corpus("development", (CorpusFile("fixes.txt"),)),
    }
    with mock.patch.dict(KNOWN, known):
        yield {"annotated": ["train"], "development": "dev", "corrected_development": ["fixes"]}


def write_preset(folder, text=PRESET):
    path = folder / "tiny.toml"
    path.write_text(text, encoding="utf-8")
    return path


def make_preset(folder, **changes):
    return load_preset(write_preset(folder), changes)


def stage(epochs=2, **changes):
    mix = {"annotated": 1, "corrected": 1}
    return {"epochs": epochs, "mix": mix, "learning_rate": 2e-2, "batch_tokens": 256} | changes


def weights(folder, group="network"):
    return {name: t.tolist() for name, t in checkpoint.read_tensors(folder, group).items()}


def write_bert(folder):
    """Random, and just wide enough for its matrices to be quantised."""
    import torch
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    characters = sorted({c for unit in UNITS for c in unit.text if c > "\u2000"})
    letters = "abcdefghijklmnopqrstuvwxyz"
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "walk", "##ed", "##s", "she"]
    pieces += [*letters, *(f"##{letter}" for letter in letters if letter != "s"), *characters]
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=64,
        num_hidden_layers=2,
        num_attention_heads=4,
        intermediate_size=128,
        initializer_range=0.1,
    )
    BertForMaskedLM(config).save_pretrained(folder)
    return folder


def write_roberta(folder):
    """Random. Its tokenizer cuts bytes, and joins a few of them."""
    import torch
    from tokenizers.pre_tokenizers import ByteLevel
    from transformers import RobertaConfig, RobertaForMaskedLM, RobertaTokenizer

    merges = [
        ("Ġ", "w"),
        ("Ġw", "a"),
        ("l", "k"),
        ("Ġwa", "lk"),
        ("u", "n"),
        ("Ġ", "r"),
        ("e", "d"),
    ]
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "<mask>", *sorted(ByteLevel.alphabet())]
    pieces += map("".join, merges)
    ids = {piece: index for index, piece in enumerate(pieces)}
    RobertaTokenizer(vocab=ids, merges=merges).save_pretrained(folder)
    torch.manual_seed(0)
    config = RobertaConfig(
        vocab_size=len(pieces),
        hidden_size=64,
        num_hidden_layers=1,
        num_attention_heads=4,
        intermediate_size=64,
        initializer_range=0.1,
    )
    RobertaForMaskedLM(config).save_pretrained(folder)
    return folder
