from django.contrib import admin
from django.contrib.flatpages.views import flatpage
from django.templatetags.static import static
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView, TemplateView
from django.views.i18n import set_language

from config import views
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
    path("learn/", include("replay.learn.urls")),
    path("bidder/", include("bidder.urls")),
    path("healthz", views.health, name="health"),
    # A page that is rendered for nobody has no token, and a forgery could only change the language.
    path("language/", csrf_exempt(set_language), name="set_language"),
    path("words/<release>/<language>.js", views.script_words, name="script_words"),
    path("privacy/", flatpage, {"url": "/privacy/"}, name="privacy"),
    path("about/", flatpage, {"url": "/about/"}, name="about"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("favicon.ico", RedirectView.as_view(url=static("img/lantern.svg")), name="favicon"),
    path("robots.txt", ROBOTS, name="robots"),
    path("admin/r/<int:content_type_id>/<object_id>/", admin.site.admin_view(views.view_on_site)),
    path("admin/", admin.site.urls),
    path("", include("lobby.urls")),
    path("", include("lobby.accounts.urls")),
    path("", include("lobby.agents.urls")),
    path("bots/", include("lobby.workshop.urls")),
    path("leaderboard/", include("lobby.ratings.urls")),
]
