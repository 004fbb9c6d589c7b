"""For the servers that tests share: the real settings, less what is slow on purpose."""

from config.settings import *  # noqa: F403
from matches.runtime.processes import ProcessPool

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# The suite keeps every core busy, so a worker that gave way would starve.
ProcessPool.gives_way = False
