from django.urls import path

from replay import views
from replay.review import views as review

app_name = "replay"

urlpatterns = [
    path("watch/", views.watch, name="watch"),
    path("replay/<code>", views.match, name="match"),
    path("replay/<code>/", views.match, name="match_with_slash"),
    path("replay/<code>/<int:number>", views.match, name="round"),
    path("replay/<code>/<int:number>/", views.match, name="round_with_slash"),
    path("replay/<code>/estimates", views.estimates, name="estimates"),
    path("replay/<code>/costliest", views.costliest_bid, name="costliest_bid"),
    path("replay/<code>/log.json", views.download, name="download"),
    path("readability/", review.readability, name="readability"),
    path("progress/", review.progress, name="progress"),
]
