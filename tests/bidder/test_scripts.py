import pytest

from tests.bidder.support import HERE, node


@pytest.mark.parametrize("path", sorted(HERE.glob("js/*.test.js")), ids=lambda path: path.name)
def test_the_browsers_modules_pass_their_own_tests(path):
    assert "\n# fail 0\n" in node("--test-reporter=tap", path)
