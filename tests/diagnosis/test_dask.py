from pathlib import Path

import pytest
from dask.distributed import Client, LocalCluster

import cged
from tests.diagnosis.frozen import MODEL
from tests.documented import code_blocks

CORPUS = Path(__file__).parents[2] / "corpora/sample/gold.xml"


def test_the_documented_recipe_gives_the_results_of_one_process(diagnoser, tmp_path):
    page = {"__name__": "recipe"}
    for block in code_blocks("dask.md", "python"):
        exec(block, page)
    # Even with no dashboard, the scheduler takes port 8787 unless it is given another.
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
        local_directory=tmp_path,
    )
    with cluster, Client(cluster) as client:
        found = page["diagnose_corpus"](client, CORPUS, MODEL, partition_size=10)
        tasks_run = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(tasks_run) == 2 and all(tasks_run.values())
    expected = list(diagnoser.diagnose_many(cged.read(CORPUS)))
    assert [(d.id, d.text) for d in found] == [(d.id, d.text) for d in expected]
    assert any(document.mistakes for document in expected)
    for shared, alone in zip(found, expected, strict=True):
        assert [(m.start, m.end, m.type, m.suggestions, m.confidence) for m in shared.mistakes] == [
            (m.start, m.end, m.type, m.suggestions, pytest.approx(m.confidence, abs=1e-4))
            for m in alone.mistakes
        ]
