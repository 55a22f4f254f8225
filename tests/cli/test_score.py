import json
from dataclasses import replace
from pathlib import Path

import pytest

from cged.annotation import Document, Mistake
from cged.cli.main import main
from cged.datasets.overlap import write_fingerprints
from cged.formats import cged_lines, cged_xml, jsonl

GOLD = [
    Document("a", "我昨天下午去了了学校的图书官。", (Mistake(13, 14, "S", None, ("馆",)),)),
    Document("b", "今天很冷。"),
]
FOUND = [
    replace(GOLD[0], mistakes=(Mistake(13, 14, "S", 0.9, ("室", "馆")),)),
    replace(GOLD[1], mistakes=(Mistake(0, 1, "R", 0.4, ("",)),)),
]
FILES = {
    "gold.xml": "".join(cged_xml.render(GOLD)),
    "truth.txt": "".join(map(cged_lines.render, GOLD)),
    "texts.txt": "".join(f"{unit.id}\t{unit.text}\n" for unit in GOLD),
    "found.txt": "".join(map(cged_lines.render, FOUND)),
    "found.jsonl": "".join(jsonl.render(unit) + "\n" for unit in FOUND),
    "stray.txt": "a, correct\nz, 1, 1, R\n",
    "bad.txt": "a, correct\nb, 1, S\n",
    "bad.jsonl": jsonl.render(FOUND[0]) + "\n{\n",
    "empty.txt": "",
    "other.txt": "z\t别的。\n",
    "pairs.txt": "1\t0\t好\n2\t1\t高心\t高兴\n",
    "gold.tsv": "She\tc\nlike\ti\nowl\ti\n",
    "found.tsv": "She\tc\nlike\ti\nowl\tc\n",
    "shifted.tsv": "He\ti\n",
}


class Model:
    name, language, digest, folder = "tiny", "zh", "abc123", Path()

    def diagnose_many(self, documents, min_confidence=None):
        for document, found in zip(documents, FOUND, strict=True):
            assert (document.text, document.mistakes) == (found.text, ())
            sure = [m for m in found.mistakes if m.confidence >= (min_confidence or 0)]
            yield replace(found, mistakes=sure)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("cged.diagnosis.diagnoser.load", lambda *_, **__: Model())
    for name, text in FILES.items():
        Path(name).write_text(text, encoding="utf-8")

    def run(line, *more):
        with pytest.raises(SystemExit) as ended:
            main(["score", *line.split(), *more])
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def record(run):
    return lambda line, *more: json.loads(run(line, *more, "--json")[1])


@pytest.mark.parametrize(
    "line",
    [
        "--gold gold.xml",
        "--gold truth.txt --text texts.txt",
        "--gold truth.txt --pred found.txt",
        "--gold gold.xml --pred found.jsonl",
    ],
)
def test_every_route_gives_the_same_scores(record, line):
    scores = record(line)
    assert (scores["false_positives"], scores["correct_units"], scores["fpr"]) == (1, 1, 1.0)
    position = {"tp": 1, "predicted": 2, "gold": 1, "precision": 0.5, "recall": 1.0, "f1": 2 / 3}
    assert scores["position"].items() >= position.items()
    assert (scores["correction"]["tp"], scores["by_type"]["R"]["predicted"]) == (0, 1)
    assert scores["signature"].startswith("gold:4e44eb25|units:2|")


@pytest.mark.parametrize("source", ["", "--pred found.jsonl"])
def test_top_and_min_confidence(record, source):
    scores = record(f"--gold gold.xml {source} --top 3 --min-confidence 0.5")
    assert (scores["correction"]["tp"], scores["correction"]["predicted"], scores["fpr"]) == (
        1,
        2,
        0,
    )
    assert "|top:3|min:0.5|" in scores["signature"]


def test_the_table(run):
    status, table, notices = run("--gold gold.xml")
    assert (status, notices) == (0, "")
    assert "|model:abc123|" in table
    assert "position 1 2 1 0.5000 1.0000 0.6667 [0.0000, 1.0000] R 0 1 0" in " ".join(table.split())
    assert "FPR 1.0000 [0.0000, 1.0000]: 1 of 1 correct units" in table


@pytest.mark.parametrize("files", ["found.txt truth.txt", "found.txt --pred truth.txt"])
def test_two_predictions_get_a_paired_test(run, record, files):
    (second,) = record(f"--gold gold.xml --pred {files}")["compared"]
    assert second["paired"]["position"]["difference"] == pytest.approx(1 / 3)
    assert "Paired test against found.txt" in run(f"--gold gold.xml --pred {files}")[1]


def test_missing_and_unknown_ids_are_reported(run):
    _, output, notices = run("--gold gold.xml --pred stray.txt --json")
    assert [json.loads(output)[key] for key in ("missing_ids", "unknown_ids")] == [["b"], ["z"]]
    assert "no answer for 1 of the gold's ids: b" in notices
    assert "the gold lacks 1 of its ids: z" in notices


def test_a_unit_that_was_not_checked_is_reported_with_its_cause(run):
    unchecked = replace(GOLD[1], checked=False, reason="there is no Chinese in the text")
    lines = (jsonl.render(unit) + "\n" for unit in (FOUND[0], unchecked))
    Path("some.jsonl").write_text("".join(lines), encoding="utf-8")
    notices = run("--gold gold.xml --pred some.jsonl")[2]
    assert "no answer for 1 of the gold's ids (there is no Chinese in the text): b" in notices


def test_empty_predictions_score_zero(record):
    assert record("--gold gold.xml --pred empty.txt")["position"]["f1"] == 0


def test_a_model_that_was_trained_on_the_gold_gets_a_warning(run):
    write_fingerprints(Path("training-texts.bin"), ["这是另外一个完全不同的句子"])
    assert run("--gold gold.xml")[2] == ""
    write_fingerprints(Path("training-texts.bin"), [unit.text for unit in GOLD])
    assert "tiny was trained on 1 of these 2 texts" in run("--gold gold.xml")[2]


def test_english_has_one_level(run, record):
    scores = record("--gold gold.tsv --pred found.tsv")
    assert (
        scores["token"].items() >= {"tp": 1, "predicted": 1, "gold": 2, "f0.5": 1.25 / 1.5}.items()
    )
    table = " ".join(run("--gold gold.tsv --pred found.tsv")[1].split())
    assert "F0.5 95% interval token 1 1 2 1.0000 0.5000 0.8333" in table


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--gold nowhere", "nowhere: cannot be read"),
        ("--gold truth.txt", "add --text FILE"),
        ("--gold texts.txt", "marks no mistakes"),
        ("--gold empty.txt", "marks no mistakes"),
        ("--gold truth.txt --text truth.txt", "holds no texts"),
        ("--gold truth.txt --text other.txt", "shares no id"),
        ("--gold truth.txt --pred texts.txt", "without predictions"),
        ("--gold truth.txt --pred bad.txt", "bad.txt:2: expected"),
        ("--gold truth.txt --pred bad.jsonl", "bad.jsonl:2: not JSON"),
        ("--gold truth.txt --pred found.txt --min-confidence 0.5", "gives no confidences"),
        ("--gold truth.txt --pred found.txt --model fast", "not both"),
        ("--gold truth.txt found.txt", "put --pred before"),
        ("--gold gold.xml --min-confidence 70", "from 0 to 1"),
        ("--gold gold.tsv", "needs an English model"),
        ("--gold gold.tsv --pred found.txt", "another language"),
        ("--gold gold.tsv --pred shifted.tsv", "differs from the gold's"),
    ],
)
def test_a_meaningless_score_is_refused(run, line, message):
    status, output, error = run(line)
    assert status != 0
    assert output == ""
    assert message in error


@pytest.mark.parametrize("case", ["2016-hsk", "2016-tocfl", "2017", "2018", "2020"])
def test_counts_equal_the_official_scorers(corpora, record, case):
    cases = corpora.parent / "scorer-cases"
    if not cases.is_dir():
        pytest.skip("needs the official scorers' results in scorer-cases, beside the corpora")
    expected = json.loads((cases / "expected.json").read_text())[case]
    gold, pred = (str(cases / expected.pop(key)) for key in ("gold", "pred"))
    scores = record("", "--gold", gold, "--pred", pred)
    for key, value in expected.items():
        assert value == ({k: scores[key][k] for k in value} if type(value) is dict else scores[key])
