from django.urls import path

from lobby import views

app_name = "lobby"

urlpatterns = [
    path("", views.home, name="home"),
    path("tables/open/", views.open_tables, name="open_tables"),
    path("tables/quick/", views.quick_play, name="quick_play"),
    path("tables/new/", views.new_table, name="new_table"),
    path("tables/challenge/", views.challenge, name="challenge"),
    path("tables/person/", views.play_a_person, name="play_a_person"),
    path("tables/person/stop/", views.stop_seeking, name="stop_seeking"),
    path("join/", views.find_table, name="find_table"),
    path("rules/", views.rules, name="rules"),
]
