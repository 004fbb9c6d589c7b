"""The test servers' settings, on a scratch data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["DATA_DIR"] = tempfile.mkdtemp(prefix="lantern-tests-")
atexit.register(shutil.rmtree, os.environ["DATA_DIR"], ignore_errors=True)
for name in (
    "HOST",
    "HOSTING",
    "PORT",
    "PUBLIC_URL",
    "SITE_CONTACT",
    "SITE_NAME",
    "TURN_MS",
    "RATE_LIMITS",
    "REDIS_URL",
    "EMAIL_URL",
):
    os.environ.pop(name, None)

from tests.server_settings import *  # noqa: E402, F403
from tests.server_settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, since locks behave differently in memory.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
