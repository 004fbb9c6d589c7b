import re

import pytest
from django.test import Client

from matches import services
from matches.game.rules import PRIZES
from matches.records.snapshot import load
from matches.services import lifecycle
from tests.support.accounts import played
from tests.support.tables import browser_guest, guest, play_out, play_round, table

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def names(code):
    return [seat.name for seat in load(code).seats]


def test_opening_an_invite_link_takes_no_seat(client):
    code = table(guest("Host"), seats=2)

    page = client.get(f"/m/{code.lower()}/", follow=True)

    assert page.redirect_chain == [(f"/m/{code}", 302)]
    assert "Take a seat" in page.text
    assert client.get(f"/m/{code}/join").status_code == 405
    assert names(code) == ["Host"]


@pytest.mark.parametrize(("prize", "advice"), [(-2, "bid high to avoid"), (5, "Lantern scores")])
def test_the_first_round_says_what_to_do_with_its_stake(client, monkeypatch, prize, advice):
    deck = [prize, *(other for other in PRIZES if other != prize)]
    monkeypatch.setattr(lifecycle, "shuffled_deck", lambda rng: deck)
    code = table(browser_guest(client), guest())

    assert advice in client.get(f"/m/{code}").text


def test_an_unknown_code_says_what_a_code_looks_like(client):
    page = client.get("/m/nope")

    assert page.status_code == 404
    assert "five letters and digits" in page.text


def test_joining_twice_takes_one_seat_and_the_name_is_remembered(client):
    first, second = table(guest("Host"), seats=4), table(guest("Host"), seats=4)

    for _ in range(2):
        client.post(f"/m/{first}/join", {"name": " 李明 "})
    client.post(f"/m/{second}/join")

    assert names(first) == names(second) == ["Host", "李明"]


def test_names_stay_text(client):
    ada, bo = guest('<b>x</b>"'), guest("Bo")
    waiting, finished = table(ada, seats=2), table(ada, bo)
    play_out(finished, ada, bo)

    for path in (f"/m/{waiting}", f"/m/{finished}", "/"):
        text = client.get(path).text
        assert "&lt;b&gt;x&lt;/b&gt;&quot;" in text
        assert "<b>x" not in text


def test_the_host_arranges_the_table(client):
    code = table(browser_guest(client, "Host"), guest("Pest"), seats=4, auto_start=False)

    client.post(f"/m/{code}/bots", {"strategy": "random"})
    pest = load(code).seats[1]
    for _ in range(2):
        client.post(f"/m/{code}/remove", {"seat": pest.pk})
    client.post(f"/m/{code}/start", {"fill": "", "strategy": "master"})

    assert names(code) == ["Host", "Firefly", "Owl", "Owl 2"]
    assert load(code).match.status == "playing"


@pytest.mark.parametrize("action", ["bots", "remove", "start", "door", "let-back-in"])
def test_only_the_host_arranges_the_table(client, action):
    code = table(guest("Host"), browser_guest(client), seats=3)
    version = load(code).match.version

    answer = client.post(f"/m/{code}/{action}", {"seat": 1, "removal": 1}, headers=HTMX)

    assert answer.status_code == 409
    assert "Only the host" in answer.text
    assert load(code).match.version == version


def test_a_spectator_cannot_bid(client):
    code = table(guest(), guest())

    answer = client.post(f"/m/{code}/bid", {"round": 1, "card": 1}, follow=True)

    assert "You hold no seat" in answer.text
    assert load(code).game.sealed == (None, None)


def test_a_form_from_another_site_is_refused():
    client = Client(enforce_csrf_checks=True)
    code = table(browser_guest(client), guest())

    assert client.post(f"/m/{code}/bid", {"round": 1, "card": 1}).status_code == 403


@pytest.mark.parametrize("is_seated", [True, False])
def test_the_page_is_the_same_whatever_another_seat_has_sealed(client, time_machine, is_seated):
    time_machine.move_to(0, tick=False)
    rival = guest()
    code = table(rival, browser_guest(client) if is_seated else guest())
    seat = services.place_bid(code, rival.identity, 1, 1).seats[0]

    def page():
        return re.sub(r'csrfmiddlewaretoken" value="\w+', "", client.get(f"/m/{code}").text)

    low = page()
    seat.moves.update(card=11)

    assert page() == low
    assert load(code).match.salt not in low


def test_a_spent_card_is_refused_in_words_beside_the_hand(client):
    you, rival = browser_guest(client), guest()
    code = table(you, rival)
    play_round(code, [you, rival], [7, 2])

    answer = client.post(f"/m/{code}/bid", {"round": 2, "card": 7}, headers=HTMX)

    assert (
        "You have already played 7. Your hand is 1, 2, 3, 4, 5, 6, 8, 9, 10 and 11." in answer.text
    )


def test_a_rematch_is_offered_once_and_starts_when_all_accept(client):
    other = Client()
    ada, bo = browser_guest(client, "Ada"), browser_guest(other, "Bo")
    code = table(ada, bo, bots=["random"], turn_ms=90_000)
    play_out(code, ada, bo)

    offered = {client.post(f"/m/{code}/rematch").url for _ in range(2)}
    assert "Waiting for Bo." in client.get(*offered).text
    assert "Accept the rematch" in other.get(f"/m/{code}").text
    assert Client().post(f"/m/{code}/rematch").url == f"/m/{code}"
    accepted = other.post(f"/m/{code}/rematch").url

    rematch = load(accepted).match
    assert offered == {accepted}
    assert "The rematch is on offer" not in other.get(accepted).text
    assert names(rematch.code) == ["Ada", "Firefly", "Bo"]
    assert (rematch.status, rematch.turn_ms, rematch.listed) == ("playing", 90_000, False)


def test_a_spectator_without_a_socket_is_counted_once(client):
    code = table(guest(), guest())
    client.get(f"/m/{code}")

    for _ in range(2):
        answer = client.get(f"/m/{code}/regions?polling")

    assert ">1 watching<" in answer.text


def test_the_invite_uses_the_public_address(client, settings):
    code = table(browser_guest(client), seats=2)
    local_qr = client.get(f"/m/{code}/invite.svg").content
    settings.PUBLIC_URL = "https://play.example.org"

    assert f'value="https://play.example.org/m/{code}"' in client.get(f"/m/{code}").text
    assert client.get(f"/m/{code}/invite.svg").content not in (b"", local_qr)


def test_a_guest_called_you_is_not_taken_for_the_reader(client):
    code = played(guest("You"), browser_guest(client))

    for path in (f"/m/{code}", f"/replay/{code}"):
        page = client.get(path).text
        assert "“You”" in page
        assert not re.search(r"\bYou(</bdi>)? (wins|takes)", page)
