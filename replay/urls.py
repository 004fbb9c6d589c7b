from django.urls import path

from replay.views import attempts, own_puzzles, profile, puzzles, replays, watching

app_name = "replay"

urlpatterns = [
    path("watch/", watching.watch, name="watch"),
    path("replay/<code>", replays.match, name="match"),
    path("replay/<code>/", replays.match),
    path("replay/<code>/<int:number>", replays.match, name="round"),
    path("replay/<code>/<int:number>/", replays.match),
    path("replay/<code>/<int:number>/try", attempts.begin, name="try_again"),
    path("replay/<code>/estimates", replays.estimates, name="estimates"),
    path("replay/<code>/log.json", replays.download, name="download"),
    path("try/<token>", attempts.show, name="attempt"),
    path("try/<token>/bid", attempts.bid),
    path("puzzles/", puzzles.today, name="puzzles"),
    path("puzzles/mine/", own_puzzles.index, name="own_puzzles"),
    path("puzzles/mine/<code>/<int:number>", own_puzzles.puzzle, name="own_puzzle"),
    path("puzzles/mine/<code>/<int:number>/bid", own_puzzles.pick),
    path("puzzles/<day>/<int:number>", puzzles.puzzle, name="puzzle"),
    path("puzzles/<day>/<int:number>/bid", puzzles.pick),
    path("readability/", profile.readability, name="readability"),
    path("progress/", profile.progress, name="progress"),
]
