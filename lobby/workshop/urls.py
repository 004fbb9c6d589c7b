from django.urls import path

from lobby.workshop import guide, views

app_name = "workshop"

urlpatterns = [
    path("", views.page, name="page"),
    path("sample_bot.py", guide.sample_bot, name="sample_bot"),
    path("save", views.save, name="save"),
    path("test", views.test, name="test"),
    path("play", views.play, name="play"),
    path("publish", views.publish, name="publish"),
    path("unhost/<int:pk>", views.unhost, name="unhost"),
    path("versions", views.earlier_versions, name="versions"),
    path("reports/<int:pk>/lost", views.lost_game, name="lost_game"),
]
