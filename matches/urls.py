from django.urls import path

from matches.views import actions, pages

app_name = "matches"

urlpatterns = [
    path("<code>", pages.table, name="table"),
    path("<code>/", pages.table),
    path("<code>/regions", pages.regions, name="regions"),
    path("<code>/invite.svg", pages.invite_qr, name="invite_qr"),
    path("<code>/join", actions.join, name="join"),
    path("<code>/bots", actions.add_bot, name="add_bot"),
    path("<code>/agents", actions.add_agent, name="add_agent"),
    path("<code>/agent-picker", pages.agent_picker, name="agent_picker"),
    path("<code>/remove", actions.remove_seat, name="remove_seat"),
    path("<code>/start", actions.start, name="start"),
    path("<code>/leave", actions.leave, name="leave"),
    path("<code>/bid", actions.bid, name="bid"),
    path("<code>/back", actions.come_back, name="come_back"),
    path("<code>/rematch", actions.rematch, name="rematch"),
]
