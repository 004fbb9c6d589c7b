import pytest

from bots.league.submissions import find_entrants, with_yardsticks
from tests.bots.league.support import write, zipped


@pytest.fixture(params=["folder", "zip"])
def find(request, tmp_path):
    """The entrants among these files, by name."""

    def find(files, house=()):
        is_zip = request.param == "zip"
        path = zipped(tmp_path / "in.ZIP", files) if is_zip else write(tmp_path / "in", files)
        found = find_entrants(path, tmp_path).entrants
        return {each.name: each for each in with_yardsticks(found, house, [], tmp_path)}

    return find
