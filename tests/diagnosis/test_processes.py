import os
import subprocess
import sys
import time

import pytest

from cged.diagnosis.processes import Processes, in_order
from cged.text.caches import forget_essays


def set_up():
    return lambda job: (os.getpid(), 1 // job)


def here(job):
    return os.getpid(), job


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture
def processes():
    started = Processes(set_up, 1)
    assert started.run(1, here)[0] == os.getpid()
    started.start()
    until(lambda: started.run(1, here)[0] != os.getpid())
    yield started
    started.cache_clear()


def test_what_a_child_fails_to_do_is_done_here_and_in_silence(processes, capfd):
    assert processes.run(0, here) == (os.getpid(), 0)
    assert processes.run(1, here) == (os.getpid(), 1)
    assert capfd.readouterr() == ("", "")


def test_forgetting_essays_ends_the_children_and_others_can_start(processes):
    first, _ = processes.run(1, here)
    forget_essays()
    assert processes.run(1, here)[0] == os.getpid()
    processes.start()
    until(lambda: processes.run(1, here)[0] not in (first, os.getpid()))


def test_a_forked_parent_leaves_the_children_alone(processes, monkeypatch):
    with monkeypatch.context() as forked:
        forked.setattr(os, "getpid", lambda: -1)
        assert processes.run(1, here) == (-1, 1)
    assert processes.run(1, here)[0] != os.getpid()


def test_a_script_needs_no_main_guard_and_a_file_beside_it_is_never_imported(tmp_path):
    (tmp_path / "essays").mkdir()
    (tmp_path / "essays" / "pickle.py").write_text("open('imported', 'w')")
    (tmp_path / "script.py").write_text(
        "import functools, time\n"
        "from cged.diagnosis.processes import Processes\n"
        "print('once')\n"
        "processes = Processes(functools.partial(functools.partial, abs), 1)\n"
        "processes.start()\n"
        "while processes.run(-1, int) < 0: time.sleep(0.02)\n"
    )
    command = [sys.executable, tmp_path / "script.py"]
    done = subprocess.run(command, cwd=tmp_path / "essays", capture_output=True, timeout=60)
    assert (done.returncode, done.stdout.split(), done.stderr) == (0, [b"once"], b"")
    assert not (tmp_path / "essays" / "imported").exists()


def test_results_come_in_order_and_few_jobs_are_read_ahead():
    read = []

    def slower_first(job):
        time.sleep(0.002 * (3 - job % 3))
        return job

    for expected, job in enumerate(
        in_order(slower_first, (read.append(n) or n for n in range(30)), 3)
    ):
        assert job == expected > len(read) - 7
    assert job == 29
