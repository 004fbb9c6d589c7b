"""In a language with no Latin letters, any word that has them was never marked."""

import re
from pprint import pformat

import pytest

from tests.browser import tour
from tests.browser.bidder_support import QUICK
from tests.support.server import Server
from tests.support.unmarked import in_latin_letters

# Such as x="1,5", which a browser cannot read.
DECIMAL_COMMA = re.compile(r'[\w-]+="-?\d+,\d+%?"')


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = "tests.languages.made_up"
    speaking = Server(tmp_path_factory.mktemp("made-up"), DJANGO_SETTINGS_MODULE=settings).start()
    yield speaking
    speaking.stop()
    assert "Traceback" not in speaking.log, speaking.log


@pytest.mark.parametrize("walk", tour.WALKS)
def test_every_word_is_translated_and_no_number_in_an_attribute_is(new_page, api, walk):
    page, found = new_page(expected=tour.PROVOKED, locale="ru", **QUICK), {}

    for screen in walk(page, api):
        html = page.content()
        for text in (*in_latin_letters(html), *DECIMAL_COMMA.findall(html)):
            found.setdefault(text, screen)

    assert not found, pformat(found, width=200)
