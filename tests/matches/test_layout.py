import re

from tests.support.server import ROOT


def test_matches_links_to_the_apps_above_it_only_through_the_settings():
    folders = ("matches", "templates/matches", "templates/admin/matches")
    files = [file for folder in folders for file in (ROOT / folder).rglob("*.*")]
    sources = [file for file in files if file.suffix in (".py", ".html")]

    assert [f for f in sources if re.search(r"['\"](lobby|replay):", f.read_text())] == []
