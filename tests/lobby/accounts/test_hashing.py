from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import global_settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from lobby.accounts import passwords
from lobby.accounts.models import User
from matches.runtime import limits
from matches.runtime.database import borrowed_connection
from tests.support.accounts import PASSWORD, player, sign_in
from tests.support.tables import guest, table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def one_at_a_time(monkeypatch):
    monkeypatch.setattr(passwords, "HASHING", limits.Queue(1))


def test_a_password_stored_by_djangos_own_hasher_still_opens(settings):
    settings.PASSWORD_HASHERS = global_settings.PASSWORD_HASHERS
    stored = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=10)
    User.objects.create(username="Ada", password=stored)
    assert sign_in(Client(), "Ada", PASSWORD + "s").status_code == 200
    assert sign_in(Client(), "Ada").status_code == 302


def test_an_admins_form_waits_for_a_free_core_without_holding_up_a_table(admin_client):
    form = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    with ThreadPoolExecutor() as pool:
        with passwords.HASHING.turn():
            post = borrowed_connection()(admin_client.post)
            adding = pool.submit(post, "/admin/lobby/user/add/", form)
            with pytest.raises(TimeoutError):
                adding.result(timeout=0.2)
            assert table(guest(), seats=2)
        assert adding.result().status_code == 302


def test_guesses_sent_together_do_not_outrun_the_lockout(settings, monkeypatch):
    player("Ada")
    check, tried = User.check_password, []
    monkeypatch.setattr(User, "check_password", lambda *args: tried.append(1) or check(*args))

    @borrowed_connection()
    def guess(number):
        return sign_in(Client(), "Ada", f"guess {number}").status_code

    with ThreadPoolExecutor(20) as pool:
        statuses = Counter(pool.map(guess, range(20)))

    assert (len(tried), statuses[429]) == (settings.AXES_FAILURE_LIMIT, 16)
