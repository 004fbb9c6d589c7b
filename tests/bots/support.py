import os
import subprocess
import sys

from tests.support.server import ROOT

SAMPLE_BOT = ROOT / "bots" / "sample_bot.py"


def environment(**settings):
    """An author's shell: nothing of Django's, and none of the kit's settings but those given."""
    unset = ("BASE", "AGENT_KEY", "DJANGO_SETTINGS_MODULE")
    return {name: value for name, value in os.environ.items() if name not in unset} | settings


def start(*arguments, **settings):
    return subprocess.Popen(
        [sys.executable, *map(str, arguments)],
        cwd=ROOT,
        env=environment(**settings),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def finish(process):
    """The exit code, the output and the errors."""
    try:
        output, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    return process.returncode, output, errors


def run(*arguments, **settings):
    return finish(start(*arguments, **settings))


def lowest(state):
    return state["you"]["hand"][0]


def own_bids(state):
    return [resolved["bids"][state["you"]["seat"]] for resolved in state["rounds"]]
