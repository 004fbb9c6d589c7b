"""Password-reset mail, through a real SMTP server that insists on TLS and a password."""

import re
import ssl
from email import message_from_bytes, policy
from types import SimpleNamespace

import pytest

from tests.support.api import FORM, Api
from tests.support.server import free_port
from tests.support.tls import certify
from tests.support.visitor import Visitor
from tests.system.test_links import STEERING

controller = pytest.importorskip("aiosmtpd.controller")
smtp = pytest.importorskip("aiosmtpd.smtp")


@pytest.fixture(params=["smtp+tls", "smtps"])
def mail(request, tmp_path):
    """The settings that lead to the mail server, and what it has received."""
    certificate, key = certify(tmp_path)
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)
    received = []

    async def keep(server, session, envelope):
        is_private = bool(server.transport.get_extra_info("ssl_object") and session.authenticated)
        received.append((is_private, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"

    def check(server, session, envelope, mechanism, given):
        return smtp.AuthResult(success=tuple(given) == (b"post@example.org", b"p@ss/word"))

    options = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
    }[request.param]
    port = free_port()
    office = controller.Controller(
        SimpleNamespace(handle_DATA=keep), "127.0.0.1", port, authenticator=check, **options
    )
    office.start()
    url = f"{request.param}://post%40example.org:p%40ss%2Fword@127.0.0.1:{port}"
    yield {"EMAIL_URL": url, "SSL_CERT_FILE": str(certificate)}, received
    office.stop()


def test_a_reset_link_arrives_over_tls_and_three_are_the_most(new_server, mail):
    settings, received = mail
    server = new_server(
        **settings, RATE_LIMITS="on", DJANGO_SETTINGS_MODULE="tests.server_settings"
    ).start()
    Visitor(server).sign_up("Adá", email="ada@example.org")
    forgetful = Visitor(server)

    asked = [forgetful.post("/accounts/forgotten/", email="ada@example.org") for _ in range(7)]

    # Of seven, four fall within one window.
    assert 429 in [answer.status for answer in asked]
    is_private, message = received[0]
    assert (is_private, message["To"]) == (True, "ada@example.org")
    assert "Adá" in message.get_content()
    [link] = re.findall(r"/accounts/reset/\S+", message.get_content())
    assert forgetful.get(link).headers["Location"].endswith("/set-password/")
    assert "word" not in server.log.replace("password", "")


@pytest.mark.parametrize("mail", ["smtps"], indirect=True)
def test_a_reset_link_leads_to_this_site_whatever_the_headers(new_server, mail):
    settings, received = mail
    server = new_server(**settings, PUBLIC_URL="http://play.example.org").start()
    Visitor(server).sign_up("Ada", email="a@example.org")

    ask = b"email=a@example.org"
    sent = Api(server.url).post("/accounts/forgotten/", ask, headers=FORM | STEERING)

    assert sent.headers["Location"] == "/accounts/forgotten/sent/"
    [(_, message)] = received
    sites = re.findall(r"(\S+)/accounts/reset/", message.get_content())
    assert sites == ["http://play.example.org"]


def test_with_no_mail_server_no_link_is_made(new_server):
    server = new_server().start()
    Visitor(server).sign_up("Ada", email="a@example.org")

    answer = Visitor(server).post("/accounts/forgotten/", email="a@example.org")

    assert "Ask the admin for a link" in answer.body
    assert "/accounts/reset/" not in answer.body + server.log
