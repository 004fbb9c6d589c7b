from typing import Any

from django.urls import include, path, re_path

from lobby.tournaments.consumers import FloorSocket, TournamentSocket
from lobby.tournaments.views import actions, pages
from matches.htmx import reload_old_pages

app_name = "tournaments"

ENTRY = {"template": "tournaments/regions.html", "context": pages.live_context}
PROJECTOR = {"template": "tournaments/projector_regions.html", "context": pages.projector_context}
MANAGE = {"template": "tournaments/manage_regions.html", "context": pages.manage_context}

regions = reload_old_pages(pages.live)

within = [
    path("", pages.entry_page),
    path("regions", regions, ENTRY),
    path("panel", pages.live, ENTRY | {"template": "tournaments/panel.html"}),
    path("projector", pages.live, PROJECTOR | {"template": "tournaments/projector.html"}),
    path("projector/regions", regions, PROJECTOR),
    path("manage", pages.manage),
    path("manage/regions", regions, MANAGE),
    path("results", pages.results),
    path("entrants/<int:pk>", pages.entrant_page),
    path("invite.svg", pages.invite_qr),
    path("control.svg", pages.control_qr),
    path("standings.csv", pages.download, {"what": "standings"}),
    path("bids.csv", pages.download, {"what": "bids"}),
    path("control", actions.take_control),
    path("control/end", actions.give_up_control),
    path("control/replace", actions.replace_link),
    path("hand-over", actions.hand_over),
    path("join", actions.join),
    path("leave", actions.leave),
    path("bot", actions.play_the_bot),
    path("agents", actions.enter_agent),
    path("next", actions.next_round),
    path("pause", actions.set_pause),
    path("listing", actions.set_listing),
    path("finish", actions.finish),
    path("hurry", actions.hurry),
    path("rename", actions.rename),
    path("remove", actions.remove),
    path("restore", actions.restore),
]

urlpatterns = [
    path("", actions.new, name="new"),
    path("bar", pages.bar, name="bar"),
    path("<code>", pages.entry_page, name="page"),
    path("<code>/", include(within)),
]

SOCKETS: dict[str, Any] = {
    "socket": TournamentSocket.as_asgi(),
    "projector/socket": FloorSocket.as_asgi(**PROJECTOR),
    "manage/socket": FloorSocket.as_asgi(**MANAGE),
}
socket_urlpatterns: list[Any] = [
    re_path(rf"^t/(?P<code>[^/]+)/{route}$", socket) for route, socket in SOCKETS.items()
]
