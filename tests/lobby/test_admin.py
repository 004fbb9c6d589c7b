from lobby.models import Rating, User
from tests.support.accounts import PASSWORD, played, player, sign_in, who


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
