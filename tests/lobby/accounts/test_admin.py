import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from lobby.accounts.models import User
from lobby.ratings.models import Rating
from tests.bidder.support import saved_sale
from tests.matches.admin.support import staff
from tests.support.accounts import PASSWORD, agent_of, played, player, sign_in, who


def test_an_admin_adds_accounts_under_the_same_name_rules(admin_client, ada):
    def add(name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return admin_client.post("/admin/lobby/user/add/", fields)

    assert "taken" in add("ADA").text
    assert admin_client.get(add(" प्रिया  शर्मा ").url).status_code == 200
    assert User.objects.filter(username="प्रिया शर्मा").exists()


def test_an_admin_finds_a_name_in_any_case_and_script(admin_client):
    played(player("Émile"), bots=["house"])
    for model in ("user", "rating"):
        found = admin_client.get(f"/admin/lobby/{model}/", {"q": "ÉMI"}).context["cl"].result_list
        assert list(map(str, found)) == ["Émile"]


def test_a_renamed_account_signs_in_under_its_new_name(client, admin_client, ada):
    fields = {"username": "Lovelace", "is_active": "on"}
    admin_client.post(f"/admin/lobby/user/{ada.pk}/change/", fields)
    sign_in(client, "LOVELACE")
    assert who(client) == "Lovelace"


def test_a_suspended_account_has_no_page_rank_or_sign_in(client, admin_client, ada):
    played(ada, bots=["house"])
    admin_client.post(f"/admin/lobby/user/{ada.pk}/change/", {"username": "Ada"})
    sign_in(client, "Ada")
    assert (who(client), client.get("/players/Ada/").status_code) == ("", 404)
    assert list(map(str, Rating.objects.ranked())) == ["Moth"]


def test_ratings_can_be_read_but_not_written(admin_client, ada):
    played(ada, bots=["house"])
    url = f"/admin/lobby/rating/{ada.rating.pk}"
    assert admin_client.get(f"{url}/change/").status_code == 200
    assert admin_client.post(f"{url}/change/", {"mu": 99}).status_code == 403
    assert admin_client.post(f"{url}/delete/", {"post": "yes"}).status_code == 403


def found(admin_client, model, typed):
    return list(
        map(str, admin_client.get(f"/admin/{model}/", {"q": typed}).context["cl"].result_list)
    )


def test_an_admin_finds_whatever_a_list_shows(admin_client):
    emile = player("Émile")
    played(emile, bots=["house"])
    sale, agent = saved_sale(emile), agent_of(emile, "Abacus")
    saved_sale(player("Bea"))
    key, _ = agent.issue_key(), agent.issue_key()
    shown = f"lak_…{key[-4:]}"

    assert found(admin_client, "lobby/rating", "moth") == ["Moth"]
    assert found(admin_client, "bidder/sale", "émile") == [str(sale)]
    assert found(admin_client, "matches/agent", "émile") == ["Abacus"]
    for typed in (shown, f" lak_...{key[-4:]} ", key):
        assert found(admin_client, "matches/agentkey", typed) == [shown]


@pytest.mark.parametrize("name", ["E=mc²", "ﬁn"])
def test_the_admin_stores_a_name_as_it_is(admin_client, name):
    fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    page = admin_client.post("/admin/lobby/user/add/", fields).url

    assert admin_client.post(page, {"username": name, "is_active": "on"}).status_code == 302

    assert User.objects.latest("pk").username == name


def test_an_admin_s_link_sets_a_password_once_and_is_stored_nowhere(admin_client, client, ada):
    url = f"/admin/lobby/user/{ada.pk}/reset-link/"
    assert staff("view_user").post(url).status_code == 403
    assert "/accounts/reset/" not in admin_client.get(url).text

    answer = admin_client.post(url)

    [link] = set(re.findall(r"/accounts/reset/[\w/-]+", answer.text))
    assert "no-store" in answer["Cache-Control"]
    assert LogEntry.objects.get().change_message == "Made a password-reset link."
    new = dict.fromkeys(["new_password1", "new_password2"], "river of lamps")
    client.post(client.get(link).url, new)
    assert who(client) == "Ada"
    assert "no longer works" in Client().get(link).text
