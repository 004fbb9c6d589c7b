from django.urls import path

from matches import views

app_name = "matches"

urlpatterns = [
    path("<code>", views.table, name="table"),
    path("<code>/", views.table, name="table_with_slash"),
    path("<code>/regions", views.regions, name="regions"),
    path("<code>/invite.svg", views.invite_qr, name="invite_qr"),
    path("<code>/join", views.join, name="join"),
    path("<code>/bots", views.add_bot, name="add_bot"),
    path("<code>/agents", views.add_agent, name="add_agent"),
    path("<code>/agent-picker", views.agent_picker, name="agent_picker"),
    path("<code>/remove", views.remove_seat, name="remove_seat"),
    path("<code>/door", views.set_door, name="set_door"),
    path("<code>/door/panel", views.door_panel, name="door_panel"),
    path("<code>/let-back-in", views.let_back_in, name="let_back_in"),
    path("<code>/report", views.report, name="report"),
    path("<code>/start", views.start, name="start"),
    path("<code>/leave", views.leave, name="leave"),
    path("<code>/bid", views.bid, name="bid"),
    path("<code>/back", views.come_back, name="come_back"),
    path("<code>/rematch", views.rematch, name="rematch"),
]
