from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from lobby.accounts import views
from lobby.accounts.models import User
from matches import services
from matches.models import Match
from matches.records.snapshot import load
from matches.runtime import limits
from tests.support.accounts import PASSWORD, played, player, sign_in, sign_up, who
from tests.support.tables import account, browser_guest, guest, table

pytestmark = pytest.mark.django_db


def errors(response):
    return " ".join(text for texts in response.context["form"].errors.values() for text in texts)


@pytest.mark.parametrize(
    ("name", "retyped"),
    [
        ("Ada Lovelace", "  ada   LOVELACE "),
        ("Émile", "e\u0301MILE"),
        ("Straße", "STRASSE"),
        ("Οδυσσέας", "ΟΔΥΣΣΈΑΣ"),
        ("İpek", "ipek"),
        ("प्रिया", "प्रिया "),
        ("น้ำ", "น้ำ"),
        ("李 小龍", "李\u3000小龍"),
        ("Sam", "S\u200bam \u3164"),
        ("<b>50% ?#\\ =1+1", "<B>50% ?#\\ =1+1"),
    ],
)
def test_a_name_is_kept_as_given_and_is_one_name_however_it_is_typed(client, name, retyped):
    profile = client.get(sign_up(client, f" {name} ").url)
    assert profile.context["profile"].name == who(client) == name
    assert "<b>50" not in profile.text
    assert 'aria-current="page">Profile' in profile.text

    other = Client()
    assert "taken" in errors(sign_up(other, retyped))
    sign_in(other, retyped)
    assert who(other) == name


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "  "}, "required"),
        ({"name": "\u3164"}, "something to see"),
        ({"name": ".."}, "something to see"),
        ({"name": "a/b"}, "slash"),
        ({"name": "x" * 41}, "at most 40"),
        ({"name": "former PLAYER"}, "deleted accounts"),
        ({"password": "k9!x"}, "too short"),
        ({"password": "password1"}, "too common"),
        ({"password2": "another one"}, "didn’t match"),
        ({"email": "nowhere"}, "valid email"),
    ],
)
def test_a_refusal_names_its_cause(client, fields, cause):
    assert cause in errors(sign_up(client, **{"name": "Ada"} | fields))
    assert not User.objects.exists()


def test_the_loser_of_a_race_for_a_name_is_told_it_is_taken(client, monkeypatch):
    monkeypatch.setattr(limits, "spend", lambda rate, _: rate is views.SIGN_UPS and player("ADA"))
    assert "taken" in errors(sign_up(client, "Ada"))


def test_an_address_can_make_only_so_many_accounts(monkeypatch, time_machine):
    time_machine.move_to(0, tick=False)
    monkeypatch.setattr(views, "SIGN_UPS", views.SIGN_UPS._replace(most=2))
    assert [sign_up(Client(), name).status_code for name in "abc"] == [302, 302, 429]


@pytest.mark.parametrize(
    ("asked", "given"), [("/m/K7MQ4", "/m/K7MQ4"), ("https://example.org/", "/players/Ada/")]
)
def test_signing_up_leads_back_to_a_page_of_this_site_only(client, asked, given):
    assert sign_up(client, "Ada", next=asked).url == given


@pytest.mark.parametrize("enter", [sign_up, sign_in])
def test_a_guest_keeps_finished_and_running_matches(client, enter):
    if enter is sign_in:
        player("Ada")
    me = browser_guest(client)
    finished, running = played(me, guest()), table(me, guest())
    table(guest(), guest())

    enter(client, "Ada")

    history = client.get("/players/Ada/").context["entries"]
    assert [(each.code, each.result) for each in history] == [
        (running, "playing"),
        (finished, "won"),
    ]
    client.post(f"/m/{running}/bid", {"round": 1, "card": 4})
    assert load(running).game.sealed[0] == 4
    assert not Match.objects.filter(rated=True).exists()


def test_a_match_can_be_carried_on_from_another_device(client, ada):
    code = table(account(ada), guest())
    sign_in(client, "ada")

    assert [match.code for match in client.get("/").context["own_tables"]] == [code]
    client.post(f"/m/{code}/bid", {"round": 1, "card": 9})
    assert load(code).game.sealed[0] == 9


def test_a_browser_without_a_guest_cookie_claims_nothing(client, ada, bea):
    code = table(account(bea), bots=["house"])
    client.force_login(ada)
    assert [seat.user for seat in load(code).seats] == [bea, None]


def test_the_next_person_at_a_shared_computer_inherits_nothing(client, ada):
    client.post("/tables/new/", {"name": "Adie", "seats": 2, "turn_ms": 45_000})
    # The account sits here already, so the guest's seat stays the browser's.
    shared = table(account(ada), browser_guest(client))
    sign_in(client, "Ada")
    services.place_bid(shared, account(ada).identity, 1, 7)

    client.post("/accounts/logout/")

    home = client.get("/")
    assert (who(client), list(home.context["own_tables"])) == ("", [])
    assert "Adie" not in str(home.context["new_table_form"])
    client.post(f"/m/{shared}/bid", {"round": 1, "card": 3})
    assert list(load(shared).game.sealed) == [7, None]
    sign_up(client, "Cy")
    assert client.get("/players/Cy/").context["entries"] == []


def test_the_first_admin_follows_the_same_name_rules(client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    options = {"interactive": False, "email": "", "stdout": StringIO()}
    call_command("createsuperuser", username=" Mme  Émilie ", **options)
    for name, cause in [("MME ÉMILIE", "taken"), ("a/b", "slash")]:
        with pytest.raises(CommandError, match=cause):
            call_command("createsuperuser", username=name, **options)

    client.post("/admin/login/", {"username": "mme émilie ", "password": PASSWORD})

    assert client.get("/admin/").context["user"].username == "Mme Émilie"


def test_a_suspended_player_is_told_so_only_with_the_right_password(client, ada):
    User.objects.filter(pk=ada.pk).update(is_active=False)

    assert "has suspended this account" in sign_in(client, "ada").text
    assert "do not match" in sign_in(client, "ada", "wrong").text
