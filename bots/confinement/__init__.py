"""Shutting an author's code in, with the operating system's own means.

`system` is this machine's way to do it. Its `gaps` raises `CannotConfine`, or says what would stay
open. Its `confine` shuts the calling process in for good, and must come before any second thread.
With no folder the process can write nowhere.
"""

import sys

from bots.confinement.reach import CannotConfine, Reach, reach_of, reach_without

if sys.platform == "linux":
    from bots.confinement import linux as system
else:
    from bots.confinement import macos as system

__all__ = ["CannotConfine", "Reach", "reach_of", "reach_without", "system"]
