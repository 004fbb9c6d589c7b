"""A server whose time stands still, so that no rate limit's window ends during a test."""

import time

import time_machine

from tests.server_settings import *  # noqa: F403

time_machine.travel(time.time(), tick=False).start()
