"""Speed and memory of diagnosis, against baselines in the same run with the same threads.

    python -m eval.speed           about twenty minutes on two cores
    python -m eval.speed --short   about five: the BERT taggers read a fifth of the texts
    python -m eval.speed --avx2    only the rates, with every library held to AVX2; takes --short
    python -m eval.speed --long    only the long inputs, in about fifteen minutes

Run it on an idle Linux machine, with the `peers` extra installed. It uses every core.
"""

from __future__ import annotations

import json
import os
import platform
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import cged
from cged.diagnosis.proposers.tagger import runner
from eval.pages import publish, table
from eval.speed import long_inputs
from eval.speed.processes import diagnose_process, process
from eval.speed.rates import MODELS, PAGE, SENTENCE, listed, ours, rate, texts_of

_PRODUCTS = ("MatMul", "Gemm", "LSTM")
_PEERS = ("OpenVINO", "onnxruntime")
_TITLES = {
    "accurate": "`accurate`",
    "fast": "`fast`",
    "bert": "Stock BERT-base tagger",
    **{name: f"BERT-base tagger in int8, on {name}" for name in _PEERS},
    "torch": "`fast`'s network in torch",
}


def product_share(model: str, texts: Sequence[str], scratch: Path) -> float:
    """By onnxruntime's profiler, as a share of one thread's time from raw text to mistakes."""
    plain_options = runner.session_options

    def profiled_options() -> object:
        options = plain_options()
        options.enable_profiling, options.profile_file_prefix = True, str(scratch / model)
        return options

    whole = sum(map(len, texts)) / rate(ours(model, 1), texts)
    runner.session_options = profiled_options
    try:
        diagnoser = cged.load(model, threads=1)
    finally:
        runner.session_options = plain_options
    list(diagnoser.diagnose_many(texts))
    events = json.loads(Path(diagnoser._stream.runner._session.end_profiling()).read_bytes())
    spent: Counter[str] = Counter()
    for event in events:
        spent[event.get("args", {}).get("op_name", "")] += event["dur"]
    return sum(us for op, us in spent.items() if any(n in op for n in _PRODUCTS)) / 1e6 / whole


def _machine(threads: int) -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    facts = {key.strip(): value for key, _, value in (line.partition(": ") for line in lines)}
    widest = next(f for f in ("avx512_vnni", "avx512f", "avx2", "") if f in facts.get("flags", ""))
    name = facts.get("model name", platform.machine())
    return f"Measured with {threads} threads on {os.cpu_count()} cores: {name}, {widest.upper()}."


def _our_rates(threads: int, texts: Sequence[str]) -> dict[str, float]:
    return {
        "accurate": rate(ours("accurate", threads), texts, 2),
        "fast": rate(ours("fast", threads), texts, 3, between=texts_of("hsk2017-test")),
    }


def _baselines(threads: int, texts: Sequence[str], scratch: Path, short: bool) -> dict[str, float]:
    from eval.speed.baselines import fast_in_torch, sample_of_batches, stock_bert
    from eval.speed.peers import int8_peers

    for_bert = sample_of_batches(texts, 5) if short else texts
    return {
        "bert": rate(stock_bert(threads), for_bert),
        "torch": rate(fast_in_torch(threads), texts, 3),
        # OpenVINO compiles kernels for each shape of batch, so its second pass is the faster.
        **{n: rate(tag, for_bert, 2) for n, tag in int8_peers(threads, texts, scratch).items()},
    }


def _ratios(rates: Mapping[str, float]) -> Iterator[list[str]]:
    peer = max(rates[name] for name in _PEERS)
    yield ["Speed of `accurate` against BERT-base", f"{rates['accurate'] / rates['bert']:.1f}"]
    yield ["Speed of `accurate` against the faster int8 tagger", f"{rates['accurate'] / peer:.2f}"]
    yield ["Speed of `fast` against BERT-base", f"{rates['fast'] / rates['bert']:.1f}"]
    yield ["Speed of `fast` against torch", f"{rates['fast'] / rates['torch']:.2f}"]


def _scope(short: bool) -> str:
    return " With `--short`: the BERT taggers read a fifth of the texts." * short


def on_avx2(threads: int, scratch: Path, *, short: bool) -> None:
    """It runs itself again with `avx2.c` preloaded, where the processor has more."""
    import torch

    if torch.backends.cpu.get_cpu_capability() != "AVX2" and "LD_PRELOAD" not in os.environ:
        source, library = Path(__file__).with_name("avx2.c"), scratch / "avx2.so"
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", library], check=True)
        held = os.environ | {"LD_PRELOAD": str(library)}
        subprocess.run([sys.executable, "-m", "eval.speed", *sys.argv[1:]], env=held, check=True)
        return
    assert torch.backends.cpu.get_cpu_capability() == "AVX2"
    texts = texts_of("hsk2018-test")
    rates = _our_rates(threads, texts) | _baselines(threads, texts, scratch, short)
    rows = [[f"Characters a second: {title}", f"{rates[n]:,.0f}"] for n, title in _TITLES.items()]
    how = " Every library was held to AVX2." * ("LD_PRELOAD" in os.environ)
    measured = table(["Measure", "On AVX2"], [*rows, *_ratios(rates)])
    publish(PAGE, "avx2", f"{_machine(threads)}{how}{_scope(short)}\n\n{measured}")


def main(threads: int, scratch: Path, *, short: bool) -> None:
    texts = texts_of("hsk2018-test")
    alone = _our_rates(1, texts)
    rates = _our_rates(threads, texts) | _baselines(threads, texts, scratch, short)
    first = {
        model: min(diagnose_process(model, threads, "--text", SENTENCE) for _ in range(2)).seconds
        for model in MODELS
    }
    first["bert"] = min(
        process("eval.speed.baselines", threads, SENTENCE) for _ in range(2)
    ).seconds
    shares = {
        m: product_share(m, texts[: 200 if m == "accurate" else 1500], scratch) for m in MODELS
    }
    memory = diagnose_process("accurate", threads, listed(scratch / "2018.txt", texts)).megabytes

    systems = [
        [
            title,
            f"{rates[name]:,.0f}",
            f"{first[name]:.2f} s" if name in first else "",
            f"{shares[name]:.0%}" if name in shares else "",
        ]
        for name, title in _TITLES.items()
    ]
    header = ["System", "Characters a second", "First result", "Time in matrix products"]
    publish(PAGE, "systems", f"{_machine(threads)}{_scope(short)}\n\n{table(header, systems)}")
    ratios = [
        *_ratios(rates),
        *([f"{threads} cores against one, `{m}`", f"{rates[m] / alone[m]:.2f}"] for m in MODELS),
        [
            "First result of `accurate` against BERT-base",
            f"{first['accurate'] / first['bert']:.2f}",
        ],
        ["Peak memory of `accurate`", f"{memory:.0f} MB"],
    ]
    publish(PAGE, "ratios", table(["Measure", "Measured"], ratios))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        given = os.cpu_count() or 1, Path(folder)
        if "--long" in sys.argv:
            publish(PAGE, "long", table(["Measure", "Measured"], long_inputs.rows(*given)))
        else:
            (on_avx2 if "--avx2" in sys.argv else main)(*given, short="--short" in sys.argv)
