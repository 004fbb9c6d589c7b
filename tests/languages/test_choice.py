"""Who is answered in which language."""

import re

import pytest
from django.conf import settings
from django.test import Client
from websockets.sync.client import connect

from matches.records.snapshot import load
from tests.matches.test_consumers import next_with, socket_url
from tests.support.accounts import sign_up
from tests.support.api import FORM
from tests.support.tables import browser_guest, guest, table
from tests.support.unmarked import in_latin_letters

pytestmark = pytest.mark.django_db


def language_of(response):
    return re.search(r'<html lang="(.+?)" dir="(.+?)"', response.text).groups()


def reader(language):
    return Client(headers={"Accept-Language": language})


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("", ("en-gb", "ltr")),
        ("en-US,es;q=0.8", ("en-gb", "ltr")),
        ("es-MX", ("es", "ltr")),
        ("de,fr-CA;q=0.9,en;q=0.8", ("fr", "ltr")),
        ("zh-CN,zh;q=0.9", ("zh-hans", "ltr")),
        ("ar-EG", ("ar", "rtl")),
        ("de", ("en-gb", "ltr")),
    ],
)
def test_the_browsers_language_is_followed(asked, given):
    assert language_of(reader(asked).get("/rules/")) == given


def test_a_choice_outranks_the_browser_and_leads_back_to_the_page():
    client = reader("es")

    answer = client.post(
        "/language/",
        {"language": "ar", "next": ""},
        headers={"Referer": "http://testserver/rules/?a=1"},
    )

    assert answer.url == "http://testserver/rules/?a=1"
    assert language_of(client.get("/")) == ("ar", "rtl")
    assert language_of(reader("es").get("/")) == ("es", "ltr")


def test_the_switch_outranks_a_link_that_names_a_language(client):
    linked = client.get("/rules/?language=fr&a=1")
    back = re.search(r'name="next" value="(.+?)"', linked.text)[1]

    chosen = client.post("/language/", {"language": "es", "next": back}, follow=True)

    assert language_of(linked) == ("fr", "ltr")
    assert language_of(chosen) == ("es", "ltr")
    assert chosen.redirect_chain == [("/rules/?a=1", 302)]


def test_from_a_refused_form_the_switch_leads_back_to_that_form(client):
    refused = client.post("/tables/new/", {"seats": 9}, headers={"Referer": "http://testserver/"})

    assert 'name="next" value="http://testserver/"' in refused.text


@pytest.mark.parametrize("path", ["/", "/nothing", "/bidder/offline/", "/manifest.webmanifest"])
def test_no_cache_may_give_one_readers_page_to_another(path):
    varies = reader("fr").get(path)["Vary"]

    assert {"Cookie", "Accept-Language"} <= set(varies.split(", "))


def test_the_scripts_words_follow_their_address_alone_and_set_no_cookie():
    address = re.search(r'"(/words/.+?)"', reader("es").get("/rules/").text)[1]

    script = reader("fr").get(address)

    assert "Elige una carta" in script.text
    assert "immutable" in script["Cache-Control"]
    assert not script.cookies
    assert reader("fr").get(address.replace("/es.js", "/xx.js")).status_code == 404


def test_a_poll_is_answered_in_its_pages_language_after_another_is_chosen_elsewhere():
    regions = f"/m/{table(guest(), guest())}/regions?static={settings.STATIC_URL}&language="

    poll = reader("fr").get(regions + "es")

    assert "Rondas anteriores" in poll.text
    assert "HX-Refresh" not in poll
    assert reader("fr").get(regions + "xx")["Content-Language"] == "fr"


def test_a_guest_is_given_a_name_in_their_language():
    client = reader("zh")

    made = client.post("/tables/quick/", {"opponents": 1, "strategy": "random"})

    guests, bots = (seat.name for seat in load(made.url[-5:]).seats)
    assert re.fullmatch("[\u4e00-\u9fff]+", guests)
    assert bots == "Firefly"
    assert "萤火虫" in client.get(made.url).text


@pytest.mark.parametrize("name", ["hibou", "猫头鹰", "Owl"])
def test_no_account_takes_a_house_bots_name_in_any_language(name):
    assert "marks a house bot" in sign_up(Client(), name).text


def test_a_player_who_is_named_like_a_house_bot_keeps_that_name():
    client = reader("es")

    page = client.get(f"/m/{table(browser_guest(client, 'Moth'), bots=['random'])}").text

    assert re.findall(r'seat__name"><bdi>(.+?)<', page) == ["Moth", "Luciérnaga"]


def test_each_viewer_of_one_table_has_their_own(server, api):
    first, second = api.table()
    url = socket_url(server, first.code)

    with (
        connect(f"{url}?language=es") as spanish,
        connect(f"{url}?language=fr") as french,
        connect(url) as english,
    ):
        first.move(1, 9).ok()
        second.move(1, 9).ok()

        assert "cancel," not in next_with(spanish, "se anulan")
        assert "se anulan" not in next_with(french, "s’annulent")
        assert next_with(english, "The 9s cancel")


def test_a_page_is_refused_in_its_language_and_the_api_and_admin_in_english(api):
    code, spanish = api.table()[0].code, {"Accept-Language": "es"}

    on_page = api.post(f"/m/{code}/join", b"", headers=FORM | spanish | {"HX-Request": "true"})
    by_api = api.post(f"/api/matches/{code}/join", {}, headers=spanish)

    assert "ya ha empezado" in on_page.body
    assert by_api.message == "This match has already started."
    assert 'lang="en-gb"' in api.get("/admin/login/", headers=spanish).ok()


@pytest.mark.parametrize("language", ["ar", "zh"])
@pytest.mark.parametrize("password", ["1234", "Константинополь"])
def test_djangos_own_refusals_are_translated_too(language, password):
    refused = sign_up(reader(language), "Константинополь", password)

    assert refused.context["form"].errors.keys() == {"password2"}
    assert in_latin_letters(refused.text) == []
