from django.urls import include, path, re_path

from lobby.accounts import guests, profiles, reports, views

app_name = "accounts"

own = [
    path("", views.overview, name="overview"),
    path("signup/", views.SignUp.as_view(), name="signup"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", views.SignOut.as_view(), name="logout"),
    path("password/", views.change_password, name="change_password"),
    path("forgotten/", views.RequestReset.as_view(), name="request_reset"),
    path("forgotten/sent/", views.reset_sent, name="reset_sent"),
    # The log hides whatever follows /accounts/reset/.
    path("reset/<uidb64>/<token>/", views.Reset.as_view(), name="reset"),
    path("email/", views.change_email, name="change_email"),
    path("data.json", views.download, name="download_data"),
    path("delete/", views.delete, name="delete"),
    path("reports/", reports.own, name="reports"),
    path("afresh/", guests.start_afresh, name="start_afresh"),
]

urlpatterns = [
    path("accounts/", include(own)),
    path("players/<username>/", profiles.profile, name="player"),
    path("agents/<agent_name>/", profiles.profile, name="agent"),
    path("players/<username>/report", profiles.report, name="player_report"),
    path("agents/<agent_name>/report", profiles.report, name="agent_report"),
    re_path(
        r"^players/(?P<username>[^/]+)/matches\.(?P<extension>csv|json)$",
        profiles.export,
        name="player_export",
    ),
    re_path(
        r"^agents/(?P<agent_name>[^/]+)/matches\.(?P<extension>csv|json)$",
        profiles.export,
        name="agent_export",
    ),
]
