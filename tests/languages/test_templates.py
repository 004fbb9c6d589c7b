import re

import pytest

from tests.support.server import ROOT
from tests.support.unmarked import in_latin_letters

TEMPLATES = ROOT / "templates"
IN_ENGLISH = ("admin/", "matches/api_docs.html")
MARKED = r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}"
NO_WORDS = (
    r"\{% block (?:kind|\w+_class) %\}.*?\{% endblock %\}|\?next=|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}"
)


def unmarked(source):
    return in_latin_letters(re.sub(f"{MARKED}|{NO_WORDS}", " ", source, flags=re.DOTALL))


def test_no_branch_of_any_page_has_words_that_are_not_marked():
    paths = [path for pattern in ("*.html", "*.svg") for path in TEMPLATES.rglob(pattern)]
    found = {
        name: words
        for path in paths
        if not (name := path.relative_to(TEMPLATES).as_posix()).startswith(IN_ENGLISH)
        and (words := unmarked(path.read_text(encoding="utf-8")))
    }

    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        "{% if won %}{% translate 'Yes' %}{% else %}Lost{% endif %}",
        '<img alt="Lost"><code>ok</code>',
    ],
)
def test_a_forgotten_word_is_found(source):
    assert unmarked(source) == ["Lost"]
