import os
import shutil

import pytest


def require_program(*names, path=None):
    """The first of these programs that is installed. Without one, the test is skipped."""
    for name in names:
        if found := shutil.which(name) or (path and shutil.which(name, path=os.fspath(path))):
            return found
    pytest.skip(f"{names[0]} is not installed")
