import pytest
from django.http import HttpResponse
from django.urls import include, path

from matches import services
from matches.display.fragments import Pushes
from matches.records.snapshot import load
from tests.support.tables import guest, play_out, table

urlpatterns = [
    path("m/", include("matches.urls")),
    path("elsewhere/", HttpResponse, name="elsewhere"),
    path("elsewhere/<code>", HttpResponse, name="elsewhere"),
]


@pytest.mark.django_db
@pytest.mark.urls(__name__)
def test_a_table_links_to_the_apps_above_it_only_through_the_settings(settings):
    settings.TABLE_LINKS = dict.fromkeys(settings.TABLE_LINKS, "elsewhere")
    ada, bo = guest(), guest()
    waiting, playing, finished, abandoned = table(ada, seats=2), *(table(ada, bo) for _ in "abc")
    play_out(finished, ada, bo)
    services.abandon(abandoned)

    for code in (waiting, playing, finished, abandoned):
        for player in (ada, guest()):
            pushes = Pushes("http://localhost", player.identity)
            assert 'href="/elsewhere/' in pushes.render(load(code))
