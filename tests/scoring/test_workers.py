"""Worker processes: rnasift's own, and rnasift inside a caller's."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

from rnasift.core.resources import EXAMPLE

PATIENCE = 120  # seconds, after which a process is taken to hang

POOL = """
import multiprocessing, sys
from functools import partial
import rnasift
from rnasift.modes.score import local
from rnasift.core import shards

def count(path):
    local.pieces = partial(shards.pieces, cost=1e-3)  # enough of them to call for workers
    try:
        return len(rnasift.score(path, cores=2))
    except rnasift.RnasiftError as error:
        return str(error)

if __name__ == "__main__":
    method, earlier, path = sys.argv[1:]
    if earlier:
        rnasift.score(path)
    with multiprocessing.get_context(method).Pool(1) as pool:
        print(*pool.map(count, [path, path]), sep="\\n")
"""

KILLED = """
import os, signal
import polars as pl
from rnasift.scoring.workers import in_order

results = in_order(len, [pl.DataFrame({"a": [1]})] * 20, cores=2)
print(next(results), flush=True)
os.kill(os.getpid(), signal.SIGKILL)
"""


@contextmanager
def python(folder, script, *arguments):
    (folder / "script.py").write_text(script)
    command = [sys.executable, folder / "script.py", *arguments]
    environment = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True, start_new_session=True) as run:
        try:
            yield run
        finally:
            with suppress(ProcessLookupError):
                os.killpg(run.pid, signal.SIGKILL)


def in_pool(folder, method, earlier_call):
    with python(folder, POOL, method, "yes" * earlier_call, EXAMPLE / "transcripts.fa") as run:
        return run.communicate(timeout=PATIENCE)[0].splitlines()


def test_a_spawned_pool_scores_many_pieces(tmp_path):
    assert in_pool(tmp_path, "spawn", earlier_call=True) == ["35", "35"]


def test_a_pool_that_was_forked_before_any_call_scores(tmp_path):
    assert in_pool(tmp_path, "fork", earlier_call=False) == ["35", "35"]


def test_a_pool_that_was_forked_after_a_call_is_refused_with_the_remedy(tmp_path):
    assert ["get_context('spawn')" in line for line in in_pool(tmp_path, "fork", earlier_call=True)] == [True, True]


def test_workers_end_with_a_killed_parent(tmp_path):
    with python(tmp_path, KILLED) as run:
        # The workers share the parent's output, which therefore closes only when the last has gone.
        assert run.communicate(timeout=PATIENCE)[0] == "1\n"
        assert run.returncode == -signal.SIGKILL
