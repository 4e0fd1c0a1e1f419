"""On a task's PYTHONPATH, this interrupts two steps just before they finish a shard, once each."""

import os
import signal
import sys
from pathlib import Path

MARKS = Path(os.environ["SABOTAGE_MARKS"])


def is_first(name):
    try:
        (MARKS / name).touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def interrupt(event, arguments):
    if event == "os.rename" and str(arguments[0]).endswith(".circrna.part") and is_first("killed"):
        os.kill(os.getpid(), signal.SIGKILL)
    if event == "os.rename" and str(arguments[0]).endswith("00000.scored.part") and is_first("stalled"):
        signal.pause()


sys.addaudithook(interrupt)
