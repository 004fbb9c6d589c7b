from django.urls import path

from replay.puzzles import own, practice, views

app_name = "puzzles"

TO_DAILY, TO_EXTRA = {"page": "puzzles:daily"}, {"page": "puzzles:extra"}

urlpatterns = [
    path("puzzles/", views.one_day, name="today"),
    path("puzzles/mine/", own.own_puzzles, name="own_list"),
    path("puzzles/mine/<code>/<int:number>", own.own_puzzle, name="own"),
    path("puzzles/mine/<code>/<int:number>/bid", own.own_pick, name="own_pick"),
    path("puzzles/more/", views.more, name="more"),
    path("puzzles/more/<day>/<int:number>", views.extra, name="extra"),
    path("puzzles/more/<day>/<int:number>/bid", views.pick, TO_EXTRA, name="extra_pick"),
    path("puzzles/past/", views.past_days, name="past"),
    path("puzzles/<day>/", views.one_day, name="day"),
    path("puzzles/<day>/<int:number>", views.puzzle, name="daily"),
    path("puzzles/<day>/<int:number>/bid", views.pick, TO_DAILY, name="daily_pick"),
    path("replay/<code>/<int:number>/try", practice.begin, name="try_again"),
    path("try/<token>", practice.show, name="attempt"),
    path("try/<token>/bid", practice.bid, name="attempt_bid"),
]
