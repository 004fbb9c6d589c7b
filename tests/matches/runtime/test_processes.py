import os

from tests.server_settings import RealPool

LOWEST_PRIORITY = 19


def test_a_worker_gives_way_to_the_server():

    niceness = RealPool(1, niceness=1).submit(os.nice, 0).result()

    assert niceness == min(os.nice(0) + 1, LOWEST_PRIORITY)
