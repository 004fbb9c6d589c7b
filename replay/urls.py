from django.urls import path

from replay import views

app_name = "replay"

urlpatterns = [
    path("watch/", views.watch, name="watch"),
    path("replay/<code>", views.match, name="match"),
    path("replay/<code>/", views.match),
    path("replay/<code>/<int:number>", views.match, name="round"),
    path("replay/<code>/<int:number>/", views.match),
    path("replay/<code>/estimates", views.estimates, name="estimates"),
    path("replay/<code>/log.json", views.download, name="download"),
    path("readability/", views.readability, name="readability"),
]
