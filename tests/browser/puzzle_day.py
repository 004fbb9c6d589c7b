"""Settings for a server at noon UTC, when it is already tomorrow in Auckland."""

from datetime import UTC, datetime

import time_machine

from tests.server_settings import *  # noqa: F403

time_machine.travel(datetime(2026, 12, 26, 12, tzinfo=UTC)).start()
