"""Landlock decides which files a bot reaches, and seccomp which system calls it may make."""

import os
from contextlib import suppress
from pathlib import Path

from py_landlock import AccessFs, Landlock, LandlockError, get_abi_version

from bots.confinement.reach import CannotConfine, Reach

try:
    from bots.confinement.system_calls import restrict_system_calls
except RuntimeError:  # pyseccomp's word for a system without libseccomp
    HAS_SECCOMP = False
else:
    HAS_SECCOMP = True

READ = AccessFs.READ_FILE | AccessFs.READ_DIR
WRITE = AccessFs.WRITE_FILE | AccessFs.TRUNCATE
# No links and no devices, so that the referee meets only plain files when it clears up.
ARRANGE = (
    AccessFs.MAKE_REG
    | AccessFs.MAKE_DIR
    | AccessFs.REMOVE_FILE
    | AccessFs.REMOVE_DIR
    | AccessFs.REFER
)

# The library runs a program to find libc. Doing that here spares each process that is forked.
with suppress(LandlockError):
    get_abi_version()


def gaps() -> list[str]:
    try:
        get_abi_version()
    except LandlockError as error:
        raise CannotConfine("it needs Linux 5.13 or later, with Landlock turned on") from error
    if not HAS_SECCOMP:
        raise CannotConfine("it needs libseccomp, so install that package")
    return []


def confine(reach: Reach, folder: Path | None) -> None:
    rules = Landlock(strict=False)
    for path in (*reach.readable, "/proc/self"):
        access = READ if Path(path).is_dir() else AccessFs.READ_FILE
        # A program is started by the system's loader, which lies among the libraries.
        rules.add_path_rule(path, access=access | AccessFs.EXECUTE if reach.program else access)
    rules.add_path_rule(os.devnull, access=AccessFs.READ_FILE | WRITE)
    if folder:
        rules.add_path_rule(folder, access=READ | WRITE | ARRANGE)
    if reach.has_network:
        rules.allow_all_network()
    rules.apply()
    restrict_system_calls(has_network=reach.has_network, may_exec=bool(reach.program))
