"""Settings like Windows's, with a smaller number."""

from tests.server_settings import *  # noqa: F403

MOST_CONNECTIONS = 60
