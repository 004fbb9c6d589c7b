"""What a confined bot may reach besides its own folder: Python, and the installed libraries."""

import site
import ssl
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

PROJECT = Path(__file__).resolve().parents[2]
KIT = ("bots", "matches")
SYSTEM = """
    /lib /lib64 /usr/lib /usr/lib64 /usr/local/lib /nix/store /etc/ld.so.cache
    /etc/localtime /usr/share/zoneinfo /dev/random /dev/urandom
    /proc/cpuinfo /proc/meminfo /sys/devices/system/cpu
    /System/Library /opt/homebrew/Cellar /usr/local/Cellar
"""
NETWORK = """
    /etc/hosts /etc/resolv.conf /etc/nsswitch.conf /etc/gai.conf /etc/services
    /etc/ssl/certs /etc/ca-certificates /etc/pki/ca-trust /usr/share/ca-certificates
    /usr/local/share/ca-certificates
"""


class CannotConfine(Exception):
    """The message says what this system lacks."""


class Reach(NamedTuple):
    readable: tuple[str, ...]
    has_network: bool
    program: str = ""
    """One that the process may go on to become."""


def reach_of(program: str) -> Reach:
    """For a compiled program, which needs only the system's libraries."""
    readable = sorted(map(str, _existing([*SYSTEM.split(), program])))
    return Reach(tuple(readable), has_network=False, program=program)


def reach_without(private: Iterable[Path], *, has_network: bool) -> Reach:
    """Nothing that is `private` can be read, even where it lies among the libraries."""
    hidden = {path.resolve() for path in private}
    installed = _existing([*SYSTEM.split(), *_python()])
    if has_network:
        certificates = ssl.get_default_verify_paths()
        installed |= _existing([*NETWORK.split(), certificates.cafile, certificates.capath])
    # An editable install puts a whole clone on the import path, with whatever else lies in it.
    clones = _existing([PROJECT, *sys.path]) - installed
    packages = {
        marker.parent
        for clone in clones - {PROJECT}
        if not any(map(clone.is_relative_to, hidden))
        for marker in clone.glob("*/__init__.py")
    }
    roots = installed | packages | {PROJECT / name for name in KIT}
    readable = {str(path) for root in roots for path in _around(root, hidden | clones)}
    return Reach(tuple(sorted(readable)), has_network)


def _python() -> list[str]:
    user_site = [site.getusersitepackages()] if site.ENABLE_USER_SITE else []
    own = [f"{prefix}/lib" for prefix in (sys.prefix, sys.base_prefix)]
    compiled = [entry for entry in sys.path if Path(entry).name == "lib-dynload"]
    return [*own, sysconfig.get_path("stdlib"), *compiled, *site.getsitepackages(), *user_site]


def _existing(paths: Iterable[str | Path | None]) -> set[Path]:
    return {Path(path).resolve() for path in paths if path and Path(path).exists()}


def _around(path: Path, hidden: Collection[Path]) -> Iterator[Path]:
    """A rule can only allow, so a folder with something hidden in it is allowed entry by entry."""
    if not any(each.is_relative_to(path) for each in hidden):
        yield path
    elif path not in hidden:
        for inside in path.iterdir():
            if not inside.is_symlink():
                yield from _around(inside, hidden)
