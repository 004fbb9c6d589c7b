"""The host's name, their two pages, and the site on a home screen."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.contrib.flatpages.models import FlatPage
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.template.loader import render_to_string
from PIL import Image
from pytest_django.asserts import assertContains, assertNotContains

from config import environment
from tests.support.accounts import browser_of, player

pytestmark = pytest.mark.django_db

NAME, ESCAPED = "St Ann’s <Maths> & Games", "St Ann’s &lt;Maths&gt; &amp; Games"
STANDARD_TEXT = "What the server keeps"


def test_the_name_is_text_in_the_header_and_title_even_of_a_fault(client, settings):
    settings.SITE_NAME = NAME

    for page in (client.get("/").text, client.get("/nothing").text, render_to_string("500.html")):
        assert f" · {ESCAPED}</title>" in page
        assert f"<bdi>{ESCAPED}</bdi></a>" in page
        assert "<cite>Lantern Auction</cite>" in page


def test_the_name_is_in_the_mail(client, settings, mailoutbox):
    settings.SITE_NAME = NAME
    player("Ada", email="ada@example.org")

    client.post("/accounts/forgotten/", {"email": "ada@example.org"})

    [message] = mailoutbox
    assert message.subject == f"Reset your {NAME} password"
    assert message.body.startswith(f"Somebody asked to reset the password of your {NAME} account.")


def test_a_name_is_one_short_line(monkeypatch):
    monkeypatch.setenv("SITE_NAME", " Chess\n  Club ")
    assert environment.line("SITE_NAME", "", longest=10) == "Chess Club"

    for bad in ("Chess Clubs", "\x1b[31m", "\udcff"):
        monkeypatch.setenv("SITE_NAME", bad)
        with pytest.raises(environment.BadSetting, match="SITE_NAME must be plain text of at most"):
            environment.line("SITE_NAME", "", longest=10)


def test_a_request_for_another_host_still_gets_its_page(client):
    assertContains(client.get("/", HTTP_HOST="other.example"), "could not be read", status_code=400)


def test_the_manifest_has_the_name_and_icons_of_the_sizes_that_it_says(client, settings):
    settings.SITE_NAME = NAME

    response = client.get("/manifest.webmanifest")

    assert not response.cookies
    manifest = response.json()
    assert (manifest["name"], manifest["display"]) == (NAME, "standalone")
    assert {icon["purpose"] for icon in manifest["icons"]} == {"any", "maskable"}
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as picture:
            assert icon["sizes"] == f"{picture.width}x{picture.height}"


def edit(admin_client, **fields):
    page = FlatPage.objects.get(url="/privacy/")
    form = {"title": "Privacy", "has_standard_text": True} | fields
    return admin_client.post(f"/admin/flatpages/flatpage/{page.pk}/change/", form)


@pytest.mark.parametrize("path", ["/privacy/", "/about/"])
def test_a_page_is_there_with_no_step_by_the_host_and_shows_their_contact(client, settings, path):
    assertContains(client.get("/"), f'href="{path}"')
    assertContains(client.get(path), "has given no contact")

    settings.SITE_CONTACT = "Ms <Rao>, rao@example.org"

    assertContains(client.get(path), 'Ms &lt;Rao&gt;, <a href="mailto:rao@example.org">')


def test_the_hosts_text_goes_above_the_standard_text_and_outlasts_an_upgrade(client, admin_client):
    edit(admin_client, title="You & <us>", content="We are 4B <of> Hill School.\r\n\r\nAsk Sam.")
    call_command("migrate", verbosity=0)

    above, _ = client.get("/privacy/").text.split(STANDARD_TEXT)

    assert "<h1>You &amp; &lt;us&gt;</h1>" in above
    assert "<p>We are 4B &lt;of&gt; Hill School.</p>\n\n<p>Ask Sam.</p>" in above


def test_the_host_can_replace_the_standard_text_and_have_it_back(client, admin_client):
    assertContains(edit(admin_client, has_standard_text=False), "Write something here")

    edit(admin_client, content="<h2>Our own policy</h2>", has_standard_text=False)
    assertContains(client.get("/privacy/"), "<h2>Our own policy</h2>")
    assertNotContains(client.get("/privacy/"), STANDARD_TEXT)

    edit(admin_client)
    assertContains(client.get("/privacy/"), STANDARD_TEXT)


def test_no_admin_can_delete_a_page_and_no_player_can_edit_one(admin_client):
    page = FlatPage.objects.get(url="/privacy/")

    deleting = admin_client.post(f"/admin/flatpages/flatpage/{page.pk}/delete/", {"post": "yes"})
    edit(browser_of(player("Ada")), content="Mine now")

    assert deleting.status_code == 403
    assert FlatPage.objects.get(pk=page.pk).content == ""


def test_view_on_site_stays_on_this_site(admin_client):
    for row, path in [
        (FlatPage.objects.get(url="/about/"), "/about/"),
        (player("Zoë"), "/players/Zo%C3%AB/"),
    ]:
        kind = ContentType.objects.get_for_model(row)
        assert admin_client.get(f"/admin/r/{kind.pk}/{row.pk}/").url == path
