"""What users wait for, at the usual size and ten times it.

python -m eval.waiting          a few minutes on two idle cores
python -m eval.waiting --long   also `accurate` on 400 essays
"""

from __future__ import annotations

import os
import sys
import tempfile
from pathlib import Path

import cged
from eval.pages import publish, table
from eval.waiting import commands, inputs, outputs, page, stores
from eval.waiting.inputs import CLASS, SIZES

PAGE = "waiting.md"


def main(scratch: Path, *, long: bool) -> None:
    annotated = inputs.essays()
    texts = list(annotated)
    probes, texts = texts[:10], texts[10 : 10 + SIZES[-1]]
    files = {f"学生{n:03}.docx": inputs.word_file(text) for n, text in enumerate(texts)}
    sizes = {"accurate": SIZES if long else (CLASS,), "fast": SIZES}
    busy = " Other work shared them, so times are long and uneven." * (os.getloadavg()[0] > 1.5)
    publish(PAGE, "machine", f"Measured on {os.cpu_count()} cores{', with `--long`' * long}.{busy}")

    drops, edits, starts = [], [], {}
    for model in sizes:
        with page.Server(model, scratch / model) as server:
            starts[model] = server.start_up
            drops += page.drop_rows(server, files, texts, sizes[model])
            edits += page.edit_rows(server, texts)
            if model == "fast":
                publish(PAGE, "files", table(page.FILES, page.file_rows(server, files)))
    publish(PAGE, "drops", table(page.DROPS, drops))
    publish(PAGE, "edits", table(page.EDITS, edits))

    folders = {size: inputs.folder(scratch / f"class-{size}", files, size) for size in SIZES}
    diagnosed, rows = outputs.step_rows(cged.load("fast"), folders, scratch)
    publish(PAGE, "steps", table(outputs.STEPS, rows))
    publish(PAGE, "copies", table(outputs.COPIES, outputs.copy_rows(diagnosed[:CLASS])))
    publish(
        PAGE, "stores", table(stores.HEADER, stores.rows(diagnosed, annotated, probes, scratch))
    )
    publish(PAGE, "starts", table(commands.STARTS, commands.start_rows(starts)))
    runs = [row for m in sizes for row in commands.run_rows(m, sizes[m], folders, texts, scratch)]
    publish(PAGE, "commands", table(commands.RUNS, runs))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), long="--long" in sys.argv)
