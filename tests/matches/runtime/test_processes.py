import os

from matches.runtime.processes import ProcessPool

LOWEST_PRIORITY = 19


def test_a_worker_gives_way_to_the_server(monkeypatch):
    monkeypatch.setattr(ProcessPool, "gives_way", True)

    niceness = ProcessPool(1, niceness=1).submit(os.nice, 0).result()

    assert niceness == min(os.nice(0) + 1, LOWEST_PRIORITY)
