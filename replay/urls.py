from django.urls import path

from replay import views

app_name = "replay"

urlpatterns = [
    path("replay/<code>", views.match, name="match"),
    path("replay/<code>/", views.match),
    path("replay/<code>/<int:number>", views.match, name="round"),
    path("readability/", views.readability, name="readability"),
]
