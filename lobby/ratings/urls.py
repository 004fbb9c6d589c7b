from django.urls import path

from lobby.ratings import views

app_name = "ratings"

urlpatterns = [
    path("", views.leaderboard, name="leaderboard"),
    path("change/<code>", views.rating_change, name="change"),
]
