"""Settings for a server whose own time moves an hour: forward on SIGUSR1, back on SIGUSR2."""

import signal
import time

import time_machine

from tests.server_settings import *  # noqa: F403

_clock = time_machine.travel(time.time()).start()
signal.signal(signal.SIGUSR1, lambda *_: _clock.shift(3600))
signal.signal(signal.SIGUSR2, lambda *_: _clock.shift(-3600))
