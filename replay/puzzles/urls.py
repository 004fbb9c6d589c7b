from django.urls import path

from replay.puzzles import practice, views

app_name = "puzzles"

urlpatterns = [
    path("puzzles/", views.today, name="today"),
    path("puzzles/mine/", views.own_puzzles, name="own_list"),
    path("puzzles/mine/<code>/<int:number>", views.own_puzzle, name="own"),
    path("puzzles/mine/<code>/<int:number>/bid", views.own_pick, name="own_pick"),
    path("puzzles/<day>/<int:number>", views.puzzle, name="daily"),
    path("puzzles/<day>/<int:number>/bid", views.pick, name="daily_pick"),
    path("replay/<code>/<int:number>/try", practice.begin, name="try_again"),
    path("try/<token>", practice.show, name="attempt"),
    path("try/<token>/bid", practice.bid, name="attempt_bid"),
]
