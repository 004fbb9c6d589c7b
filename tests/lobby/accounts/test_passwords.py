import re
from datetime import timedelta
from smtplib import SMTPDataError

import pytest
from django.core.mail.backends import locmem
from django.test import Client
from django.utils import timezone

from tests.support.accounts import PASSWORD, browser_of, sign_in, who
from tests.support.server import free_port

NEW = "river of lamps"
NEW_TWICE = {"new_password1": NEW, "new_password2": NEW}


@pytest.fixture(autouse=True)
def _still_clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)


def guess(client, name="Ada", times=5, **options):
    return [sign_in(client, name, "wrong", **options) for _ in range(times)][-1]


def ask_for_link(client, mailoutbox, email="ADA@example.org", **options):
    client.post("/accounts/forgotten/", {"email": email}, **options)
    return re.search(r"http\S+", mailoutbox[-1].body)[0]


def test_five_wrong_passwords_pause_a_name_however_it_is_typed(client, ada):
    assert "do not match" in guess(client, "ADA", 2).text
    guess(client, " ada", 3)

    refused = sign_in(client, "Ada")

    assert (refused.status_code, refused["Retry-After"], who(client)) == (429, "60", "")
    assert "Wait a minute" in refused.text
    at_the_admin = client.post("/admin/login/", {"username": "Ada", "password": PASSWORD})
    assert at_the_admin.status_code == 429


def test_a_pause_spares_classmates_and_other_addresses(client, ada, bea):
    guess(client)
    assert sign_in(Client(), "Bea").status_code == 302
    assert sign_in(Client(), "Ada", REMOTE_ADDR="192.0.2.9").status_code == 302


def test_a_forwarding_header_does_not_lift_a_pause(client, ada):
    guess(client)
    assert sign_in(client, "Ada", HTTP_X_FORWARDED_FOR="192.0.2.9").status_code == 429


def test_a_pause_ends_after_a_minute_even_if_the_guessing_goes_on(client, ada, time_machine):
    guess(client)
    time_machine.shift(55)
    guess(client)
    time_machine.shift(6)
    assert sign_in(Client(), "Ada").status_code == 302


def test_a_classmate_cannot_pause_a_browser_that_has_signed_in_before(client, ada):
    sign_in(client, "Ada")
    client.post("/accounts/logout/")
    guess(Client())
    guess(Client(), "KNOWN ada")
    assert sign_in(client, "Ada").status_code == 302

    client.post("/accounts/logout/")
    assert guess(client).status_code == 429


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(ada):
    here, elsewhere = browser_of(ada), browser_of(ada)
    assert "incorrectly" in here.post("/accounts/password/", {"old_password": "x"} | NEW_TWICE).text

    here.post("/accounts/password/", {"old_password": PASSWORD} | NEW_TWICE)

    assert (who(here), who(elsewhere)) == ("Ada", "")
    assert sign_in(elsewhere, "Ada", NEW).status_code == 302


def test_a_browser_left_signed_in_gives_no_free_guesses(ada):
    client = browser_of(ada)
    for _ in range(10):
        assert "not your password" in client.post("/accounts/email/", {"password": "x"}).text
    assert client.post("/accounts/delete/", {"password": PASSWORD}).status_code == 429


@pytest.mark.parametrize(
    ("password", "email", "kept"),
    [
        (PASSWORD, "new@example.org", "new@example.org"),
        (PASSWORD, "", ""),
        ("wrong", "thief@example.org", "ada@example.org"),
    ],
)
def test_the_email_address_changes_only_with_the_password(ada, password, email, kept):
    browser_of(ada).post("/accounts/email/", {"email": email, "password": password})
    ada.refresh_from_db()
    assert ada.email == kept


def test_a_reset_link_sets_a_password_once_and_signs_in(client, ada, mailoutbox):
    guess(client)
    link = ask_for_link(client, mailoutbox)
    assert (mailoutbox[0].to, "Name: Ada" in mailoutbox[0].body) == (["ada@example.org"], True)

    client.post(client.get(link).url, NEW_TWICE)

    assert who(client) == "Ada"
    ada.refresh_from_db()
    assert ada.check_password(NEW)
    assert "no longer works" in Client().get(link).text


def test_a_reset_link_expires(client, ada, mailoutbox, time_machine):
    link = ask_for_link(client, mailoutbox)
    time_machine.shift(timedelta(hours=2, seconds=1))
    assert "no longer works" in client.get(link).text


def test_a_reset_link_never_takes_its_host_from_the_request(client, ada, mailoutbox, settings):
    settings.ALLOWED_HOSTS, settings.PUBLIC_URL = ["*"], "https://lantern.example"
    link = ask_for_link(client, mailoutbox, HTTP_HOST="other.example")
    assert link.startswith("https://lantern.example/accounts/reset/")


def test_reset_requests_are_limited_and_tell_nothing_of_who_has_an_account(client, ada, mailoutbox):
    def answers(email):
        return [client.post("/accounts/forgotten/", {"email": email}).status_code for _ in range(4)]

    assert answers("ada@example.org") == answers("nobody@example.org") == [302, 302, 302, 429]
    assert len(mailoutbox) == 3


def test_with_the_mail_server_away_everybody_is_told_and_nobody_is_counted(
    client, ada, mailoutbox, settings
):
    working = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()

    for email in ["ada@example.org"] * 4 + ["nobody@example.org"]:
        answer = client.post("/accounts/forgotten/", {"email": email})
        assert (answer.status_code, "cannot send mail" in answer.text) == (503, True)

    settings.EMAIL_BACKEND = working
    assert ask_for_link(client, mailoutbox)


def test_a_refused_message_spares_every_mailbox_alike(client, ada, monkeypatch):
    def refuse(self, messages):
        raise SMTPDataError(554, "Refused")

    monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse)

    for email in ["ada@example.org"] * 5 + ["nobody@example.org"] * 5:
        assert client.post("/accounts/forgotten/", {"email": email}).status_code == 302
