import json
import subprocess
from pathlib import Path
from uuid import uuid4

import pytest
from django.utils import timezone

from bidder.forms import SaleForm
from bidder.history import account_key
from bidder.models import Sale
from bidder.rules import Position
from tests.support.programs import require_program
from tests.support.server import ROOT

HERE = Path(__file__).parent
VECTORS = json.loads((HERE / "vectors.json").read_text())
SALES = {vector["name"]: vector["sale"] for vector in VECTORS["sales"]}
# Lost to the Expert by a guess on lot 4, which is the guide's example of mixing.
GUESS = {
    "size": "small",
    "opponent": "expert",
    "lots": [3, 2, 4, 3, 3],
    "bids": [9, 9, 0, 1, 2],
    "computerBids": [0, 0, 17, 1, 3],
}


def each(kind):
    return pytest.mark.parametrize("vector", VECTORS[kind], ids=lambda vector: vector["name"])


def position_from(js):
    return Position(js["lot"], js["purse"], js["computerPurse"], js["total"], js["computerTotal"])


def node(*arguments):
    """Runs Node.js in the root of the project, and returns what it printed."""
    command = [require_program("node"), *arguments]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def report(user, sale=SALES["won"], **changes):
    """What the browser posts for a finished sale."""
    return {
        "account": account_key(user),
        "key": uuid4().hex,
        "finished_at": timezone.now().isoformat(),
        "size": sale["size"],
        "lots": " ".join(map(str, sale["lots"])),
        "bids": " ".join(map(str, sale["bids"])),
        "computer_bids": " ".join(map(str, sale["computerBids"])),
        **changes,
    }


def saved_sale(user, name="won"):
    return SaleForm(report(user, SALES[name]), instance=Sale(player=user)).save()
