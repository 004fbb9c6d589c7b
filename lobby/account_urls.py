"""Accounts, histories and ratings. These are part of the `lobby` namespace."""

from django.urls import include, path

from lobby.views import account, agents, leaderboard, profiles, signing_in

accounts = [
    path("", account.overview, name="account"),
    path("signup/", signing_in.SignUp.as_view(), name="signup"),
    path("login/", signing_in.SignIn.as_view(), name="login"),
    path("logout/", signing_in.SignOut.as_view(), name="logout"),
    path("password/", account.change_password, name="change_password"),
    path("forgotten/", signing_in.RequestReset.as_view(), name="request_reset"),
    path("forgotten/sent/", signing_in.reset_sent, name="reset_sent"),
    # The log hides whatever follows /accounts/reset/.
    path("reset/<uidb64>/<token>/", signing_in.Reset.as_view(), name="reset"),
    path("email/", account.change_email, name="change_email"),
    path("data.json", account.download, name="download_data"),
    path("delete/", account.delete, name="delete_account"),
    path("agents/", agents.own_agents, name="agents"),
    path("agents/<int:pk>/keys/", agents.add_key, name="add_key"),
    path("agents/<int:pk>/delete/", agents.delete_agent, name="delete_agent"),
    path("keys/<int:pk>/revoke/", agents.revoke_key, name="revoke_key"),
]
exports = [
    path("matches.csv", profiles.export, {"extension": "csv"}),
    path("matches.json", profiles.export, {"extension": "json"}),
]

urlpatterns = [
    path("accounts/", include(accounts)),
    path("players/<username>/", profiles.profile, name="player"),
    path("players/<username>/", include(exports)),
    path("agents/<agent_name>/", profiles.profile, name="agent"),
    path("agents/<agent_name>/", include(exports)),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("leaderboard/change/<code>", leaderboard.rating_change, name="rating_change"),
]
