import threading

import pytest

from rnasift import RnasiftError
from rnasift.core.threads import read_ahead


@pytest.mark.parametrize("threads", [1, 2])
def test_reading_ahead_keeps_order_faults_and_the_limit_on_threads(threads, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", str(threads))
    used, taken = {threading.get_ident()}, []

    def items():
        for number in range(5):
            used.add(threading.get_ident())
            yield number
        raise RnasiftError("bad input")

    with pytest.raises(RnasiftError, match="bad input"):
        for item in read_ahead(items()):
            taken.append(item)
    assert taken == [0, 1, 2, 3, 4]
    assert len(used) == threads
