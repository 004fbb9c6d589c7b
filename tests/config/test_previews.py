"""What a chat shows of a pasted link."""

import re
from html import unescape
from urllib.robotparser import RobotFileParser

import pytest
from django.contrib.staticfiles import finders
from django.test import Client
from PIL import Image

from lobby.tournaments.models import Tournament
from tests.support.tables import browser_guest, guest, play_out, table

pytestmark = pytest.mark.django_db

SITE = "https://play.example.org"


@pytest.fixture(autouse=True)
def _public(settings):
    settings.PUBLIC_URL, settings.SITE_NAME = SITE, 'The "Hill" Club'


def preview(path, client=None):
    page = (client or Client()).get(path, follow=True).text
    tags = re.findall(r'property="og:([\w:]+)" content="([^"]*)">', page)
    assert len(tags) == len(dict(tags))
    return {name: unescape(content) for name, content in tags}


def test_each_kind_of_link_has_a_title_a_line_and_its_own_picture(client, settings):
    form = {
        "name": "4B's <Cup>",
        "format": "swiss",
        "seats": 2,
        "turn_ms": 45000,
        "entry": "people",
    }
    client.post("/t/", form)
    waiting, playing = table(guest('Ada "A"'), seats=2), table(guest("Ada"), guest("Bo"))
    titles = {
        "/": 'The "Hill" Club',
        f"/m/{waiting}": 'Ada "A" invites you to Lantern Auction',
        f"/t/{Tournament.objects.get().code}": "4B's <Cup>",
        f"/replay/{playing}": "Replay: Ada v Bo",
        "/puzzles/2026-01-02/": "Lantern Auction puzzles, 2 Jan 2026",
    }

    previews = [preview(path) for path in titles]

    assert [each["title"] for each in previews] == list(titles.values())
    assert len({each["image"] for each in previews}) == len(titles)
    for each in previews:
        assert (each["site_name"], "Lantern Auction" in str(each)) == ('The "Hill" Club', True)
        assert each["description"].endswith(".")
        file = finders.find(each["image"].removeprefix(SITE + settings.STATIC_URL))
        with Image.open(file) as picture:
            assert picture.size == (int(each["image:width"]), int(each["image:height"]))


@pytest.mark.parametrize("path", ["/m/{}", "/replay/{}", "/replay/{}/11", "/replay/{}?seat=1"])
def test_a_preview_is_the_same_whoever_won_and_whoever_asks(client, path):
    seen = set()
    for winner in (0, 1):
        players = browser_guest(client, "Ada"), guest("Bo")
        play_out(code := table(*players), *players, winner=winner)
        for asker in (client, None):
            seen.add(str(preview(path.format(code), asker)).replace(code, ""))

    assert len(seen) == 1


def test_a_puzzles_preview_is_the_same_for_every_puzzle_and_after_an_answer(client):
    before = preview("/puzzles/2026-01-02/1", client)
    card = re.search(r'name="card" value="(\d+)"', client.get("/puzzles/2026-01-02/1").text)[1]

    assert client.post("/puzzles/2026-01-02/1/bid", {"card": card}).status_code == 302

    assert preview("/puzzles/2026-01-02/1", client) == before == preview("/puzzles/2026-01-02/4")


@pytest.mark.parametrize(
    "chat", ["Discordbot/2.0", "facebookexternalhit/1.1", "Twitterbot/1.0", "WhatsApp/2"]
)
def test_robots_txt_lets_a_chat_fetch_a_link_and_its_picture(client, chat):
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())

    for path in (
        "/m/K7MQ4",
        "/t/K7MQ4",
        "/replay/K7MQ4",
        "/puzzles/2026-01-02/",
        preview("/")["image"],
    ):
        assert rules.can_fetch(chat, path)
    assert not rules.can_fetch(chat, "/accounts/reset/MQ/token/")
