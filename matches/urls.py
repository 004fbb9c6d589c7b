from django.urls import path

from matches import views
from matches.views import actions

app_name = "matches"

urlpatterns = [
    path("<code>", views.table, name="table"),
    path("<code>/", views.table),
    path("<code>/regions", views.regions, name="regions"),
    path("<code>/invite.svg", views.invite_qr, name="invite_qr"),
    path("<code>/join", actions.join, name="join"),
    path("<code>/bots", actions.add_bot, name="add_bot"),
    path("<code>/remove", actions.remove_seat, name="remove_seat"),
    path("<code>/start", actions.start, name="start"),
    path("<code>/leave", actions.leave, name="leave"),
    path("<code>/bid", actions.bid, name="bid"),
    path("<code>/back", actions.come_back, name="come_back"),
    path("<code>/rematch", actions.rematch, name="rematch"),
]
