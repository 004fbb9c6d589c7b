from django.contrib import admin
from django.templatetags.static import static
from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from config.views import health
from lobby import api as lobby_api
from lobby.tournaments import api as tournaments_api
from lobby.workshop import api as workshop_api
from matches.api.routes import api

api.add_router("", lobby_api.routes)
api.add_router("", tournaments_api.routes)
api.add_router("", workshop_api.routes)

handler500 = "config.views.server_error"

ROBOTS = TemplateView.as_view(template_name="robots.txt", content_type="text/plain")

urlpatterns = [
    path("api/", api.urls),
    path("m/", include("matches.urls")),
    path("t/", include("lobby.tournaments.urls")),
    path("", include("replay.urls")),
    path("", include("replay.puzzles.urls")),
    path("bidder/", include("bidder.urls")),
    path("healthz", health, name="health"),
    path("favicon.ico", RedirectView.as_view(url=static("img/lantern.svg")), name="favicon"),
    path("robots.txt", ROBOTS, name="robots"),
    path("admin/", admin.site.urls),
    path("", include("lobby.urls")),
    path("", include("lobby.accounts.urls")),
    path("", include("lobby.agents.urls")),
    path("bots/", include("lobby.workshop.urls")),
    path("leaderboard/", include("lobby.ratings.urls")),
]
