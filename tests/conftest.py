import gc
import os
import signal
from contextlib import nullcontext

import pytest
from django.core.cache import cache
from django.utils import translation

from tests.support import writes
from tests.support.api import Api
from tests.support.browser import HOME_NETWORK_HOST
from tests.support.server import Server

# A suite started in the background inherits an ignored SIGINT, and so would the processes that
# the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The tests start some sixty processes, and each would otherwise compile the project afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Each of them loads NumPy, whose idle threads would spin on cores that the workers need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A running `serve` that tests share. Each plays its own tables, and leaves it running."""
    shared = Server(
        tmp_path_factory.mktemp("server"),
        ALLOWED_HOSTS=HOME_NETWORK_HOST,
        DJANGO_SETTINGS_MODULE="tests.server_settings",
    ).start()
    yield shared
    shared.stop()
    assert "Traceback" not in shared.log, shared.log


@pytest.fixture
def api(server):
    return Api(server.url)


@pytest.fixture
def new_server(tmp_path):
    """Makes servers of a test's own, not yet started. On SQLite they share one database."""
    made = []

    def make(**env):
        made.append(Server(tmp_path, **env))
        return made[-1]

    yield make
    for each in made:
        each.stop()


@pytest.fixture(autouse=True)
def _forget_rate_limits():
    cache.clear()


@pytest.fixture(autouse=True)
def _forget_the_language():
    """Django's test client leaves that of its last request active."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _finish_background_writes(request):
    uses_database = request.node.get_closest_marker("django_db")
    with writes.none_left_behind() if uses_database else nullcontext():
        yield


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests spend their time waiting on a server."""
    return min(os.cpu_count() or 1, 7) + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow folders go first and together, so each worker starts one browser and none lags."""
    order = {"system": 0, "browser": 1}
    items.sort(key=lambda item: order.get(item.path.parent.name, len(order)))
    gc.freeze()  # everything is imported by now, and need not be searched for garbage again


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test could need, so there a skip is a failure."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr[-1]}"
    return report
