import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from hintsite.core.server import one_core

pytestmark = pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs two cores")


def test_requests_keep_to_one_core_only_while_the_worker_fills_it(monkeypatch):
    clock = {"monotonic": 0.0, "process_time": 0.0}
    for name in clock:
        monkeypatch.setattr(one_core, name, lambda name=name: clock[name])
    worker, every = one_core.OnOneCore(lambda *_: os.sched_getaffinity(0)), os.sched_getaffinity(0)

    def cores_after_a_second(used):
        clock["monotonic"] += 1
        clock["process_time"] += used
        cores = [thread.submit(worker, {}, None).result() for thread in (first, second)]
        assert cores[0] == cores[1]
        return cores[0]

    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        assert cores_after_a_second(0.2) == every
        assert len(chosen := cores_after_a_second(0.9)) == 1
        assert cores_after_a_second(0.9) == chosen
        assert cores_after_a_second(0.5) == every
    assert os.sched_getaffinity(0) == every
