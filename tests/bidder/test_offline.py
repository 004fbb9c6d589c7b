import posixpath
import re
from pathlib import Path

from django.contrib.staticfiles import finders
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from bidder import middleware, offline
from bidder.history import account_key


def test_the_offline_page_is_the_same_for_everyone(client, ada):
    response = client.get("/bidder/offline/")
    assert response.content == Client().get("/bidder/offline/").content
    assertNotContains(response, 'id="account"')


def test_a_signed_in_page_is_never_stored(client, ada):
    response = client.get("/bidder/")
    assertContains(response, account_key(ada))
    assert "no-store" in response["Cache-Control"]


def test_a_release_lists_files_that_exist(settings):
    *files, words = [url.removeprefix(settings.STATIC_URL) for url in offline.release()["files"]]
    assert words == f"/words/{settings.RELEASE}/en-gb.js"
    assert {"css/tokens.css", "js/bidder/coach-worker.js", "img/bidder/market.svg"} <= set(files)
    assert all(finders.find(path) for path in files)
    assert not [path for path in files if path.endswith(".png")]
    for script in (path for path in files if path.endswith(".js")):
        for imported in re.findall(r'from "(.+)"', Path(finders.find(script)).read_text()):
            assert posixpath.normpath(f"{script}/../{imported}") in files


def test_new_static_files_make_a_new_release(client, db, settings):
    before = offline.release()["id"]
    assertContains(client.get("/bidder/service-worker.js"), before)
    settings.STATIC_URL = "/static/another/"
    assertNotContains(client.get("/bidder/service-worker.js"), before)


def test_the_workers_addresses_name_the_language(client, db, settings):
    worker = client.get("/bidder/service-worker.js?language=ar")
    assertContains(worker, '"/bidder/offline/?language=ar"')
    assertContains(worker, f'"/words/{settings.RELEASE}/ar.js"')
    assertNotContains(client.get("/bidder/service-worker.js?language=fr"), "ar.js")
    copy = client.get("/bidder/offline/?language=ar", headers={"Accept-Language": "fr"})
    assertContains(copy, '<html lang="ar" dir="rtl">')
    assertContains(client.get("/bidder/offline/?language=../x"), '<html lang="en-gb"')


def test_signing_out_renews_the_csrf_cookie(admin_client):
    admin_client.get("/bidder/")
    before = admin_client.cookies["csrftoken"].value
    admin_client.post("/admin/logout/")
    assert admin_client.cookies["csrftoken"].value != before


def test_a_cookie_names_the_account_from_sign_in_to_sign_out(client, django_user_model):
    signed_in = {"username": "ada", "password": "a long password"}
    user = django_user_model.objects.create_user(**signed_in)
    client.post("/accounts/login/", signed_in)
    assert client.cookies[middleware.cookie_name()].value == account_key(user)
    client.post("/accounts/logout/")
    assert client.cookies[middleware.cookie_name()].value == ""
