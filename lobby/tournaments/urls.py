from typing import Any

from django.urls import include, path, re_path

from lobby.tournaments.consumers import FloorSocket, TournamentSocket
from lobby.tournaments.views import actions, bots, pages
from matches.htmx import reload_old_pages

app_name = "tournaments"

ENTRY = {"template": "tournaments/page.html#regions", "context": pages.live_context}
PROJECTOR = {"template": "tournaments/projector.html#regions", "context": pages.projector_context}
MANAGE = {"template": "tournaments/manage.html#regions", "context": pages.manage_context}
PROJECTOR_PAGE = PROJECTOR | {"template": "tournaments/projector.html"}

regions = reload_old_pages(pages.live)

within = [
    path("", pages.entry_page, name="page_with_slash"),
    path("regions", regions, ENTRY, name="regions"),
    path("panel", pages.live, ENTRY | {"template": "tournaments/page.html#panel"}, name="panel"),
    path("projector", pages.live, PROJECTOR_PAGE, name="projector"),
    path("projector/regions", regions, PROJECTOR, name="projector_regions"),
    path("manage", pages.manage, name="manage"),
    path("manage/regions", regions, MANAGE, name="manage_regions"),
    path("results", pages.results, name="results"),
    path("debrief", pages.debrief, name="debrief"),
    path("entrants/<int:pk>", pages.entrant_page, name="entrant"),
    path("report", pages.report, name="report"),
    path("invite.svg", pages.invite_qr, name="invite_qr"),
    path("control.svg", pages.control_qr, name="control_qr"),
    path("standings.csv", pages.standings_csv, name="standings_csv"),
    path("bids.csv", pages.bids_csv, name="bids_csv"),
    path("bots.zip", bots.download, name="bots_zip"),
    path("workshop", bots.workshop, name="workshop"),
    path("workshop/enter", bots.enter, name="enter_bot"),
    path("workshop/faults", bots.own_faults, name="own_faults"),
    path("control", actions.take_control, name="take_control"),
    path("control/end", actions.give_up_control, name="give_up_control"),
    path("control/replace", actions.replace_link, name="replace_link"),
    path("hand-over", actions.hand_over, name="hand_over"),
    path("join", actions.join, name="join"),
    path("leave", actions.leave, name="leave"),
    path("bot", actions.play_the_bot, name="play_the_bot"),
    path("agents", actions.enter_agent, name="enter_agent"),
    path("next", actions.next_round, name="next_round"),
    path("pause", actions.set_pause, name="set_pause"),
    path("listing", actions.set_listing, name="set_listing"),
    path("door", actions.set_door, name="set_door"),
    path("made-up-names", actions.make_up_names, name="make_up_names"),
    path("finish", actions.finish, name="finish"),
    path("hurry", actions.hurry, name="hurry"),
    path("rename", actions.rename, name="rename"),
    path("remove", actions.remove, name="remove"),
    path("release", actions.release, name="release"),
    path("restore", actions.restore, name="restore"),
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
