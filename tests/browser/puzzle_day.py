"""Settings for a day whose puzzles are quickly found. Some days' take twenty times as long."""

from datetime import UTC, datetime

import time_machine

from tests.server_settings import *  # noqa: F403

time_machine.travel(datetime(2026, 12, 26, 12, tzinfo=UTC)).start()
