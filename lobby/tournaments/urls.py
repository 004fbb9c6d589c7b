from typing import Any

from django.urls import include, path, re_path

from lobby.tournaments.views import actions, pages
from lobby.tournaments.views.socket import ProjectorSocket, TournamentSocket
from matches.views.upgrades import reload_old_pages

app_name = "tournaments"

within = [
    path("", pages.entry_page),
    path("regions", reload_old_pages(pages.regions)),
    path("panel", pages.regions, {"template": "panel"}),
    path("projector", pages.projector),
    path("projector/regions", reload_old_pages(pages.projector), {"template": "projector_regions"}),
    path("results", pages.results),
    path("manage", pages.manage),
    path("invite.svg", pages.invite_qr),
    path("control.svg", pages.control_qr),
    path("standings.csv", pages.download, {"what": "standings"}),
    path("bids.csv", pages.download, {"what": "bids"}),
    path("control", actions.take_control),
    path("join", actions.join),
    path("leave", actions.leave),
    path("agents", actions.enter_agent),
    path("next", actions.next_round),
    path("pause", actions.set_pause),
    path("finish", actions.finish),
    path("hurry", actions.hurry),
    path("rename", actions.rename),
    path("remove", actions.remove),
]

urlpatterns = [
    path("", actions.new, name="new"),
    path("<code>", pages.entry_page, name="page"),
    path("<code>/", include(within)),
]

socket_urlpatterns: list[Any] = [
    re_path(r"^t/(?P<code>[^/]+)/socket$", TournamentSocket.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^t/(?P<code>[^/]+)/projector/socket$", ProjectorSocket.as_asgi()),  # type: ignore[arg-type]
]
