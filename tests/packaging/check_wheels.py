"""Nobody needs a compiler: every run-time dependency has a wheel for each system and Python.

`make wheels` runs it. It only downloads from the package index, and builds and installs nothing.
It asks uv, since `pip download --platform` would evaluate markers for this machine.
"""

import os
import subprocess

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from uv import find_uv_bin

from tests.support.server import ROOT

SYSTEMS = {
    "Linux-x64": "x86_64-manylinux_2_28",
    "Linux-Arm": "aarch64-manylinux_2_28",
    "Mac-Intel": "x86_64-apple-darwin",
    "Mac-Apple-silicon": "aarch64-apple-darwin",
    "Windows-x64": "x86_64-pc-windows-msvc",
}
OLDEST_MACOS = "13.0"
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
EXTRAS = ["mcp", "postgres", "redis", "rl"]
CONSTRAINTS = ROOT / "constraints.txt"


def resolve(system, python, constraints=CONSTRAINTS):
    command = [find_uv_bin(), "pip", "compile", "pyproject.toml", "--constraints", constraints]
    command += [f"--extra={extra}" for extra in EXTRAS]
    command += ["--python-platform", SYSTEMS[system], "--python-version", python]
    command += ["--only-binary", ":all:", "--no-python-downloads", "--no-header", "--no-annotate"]
    env = os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def names_in(requirements):
    lines = (line for line in requirements.splitlines() if not line.startswith("#"))
    return {canonicalize_name(Requirement(line).name) for line in lines}


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_has_a_wheel(system, python):
    done = resolve(system, python)

    assert done.returncode == 0, done.stderr
    needed = names_in(done.stdout)
    # Without a pin, uv falls back on an older wheel where pip would compile the newest version.
    assert needed - names_in(CONSTRAINTS.read_text()) == set()
    assert ("uvloop" in needed) == (system != "Windows-x64"), "Markers must be the target's."


def test_a_pin_with_no_wheel_is_found_out(tmp_path):
    (constraints := tmp_path / "constraints.txt").write_text("uvloop==0.21.0\n")

    done = resolve("Mac-Intel", "3.14", constraints)

    assert done.returncode != 0
    assert "Wheels are required for `uvloop`" in done.stderr
