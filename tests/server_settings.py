"""For the servers that tests share: the real settings, less what is slow on purpose."""

from config.settings import *  # noqa: F403
from matches.runtime import processes

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


class EagerPool(processes.ProcessPool):
    """The suite keeps every core busy, so a worker of low priority would starve."""

    def __init__(self, workers, *, niceness):
        super().__init__(workers, niceness=0)


RealPool, processes.ProcessPool = processes.ProcessPool, EagerPool
