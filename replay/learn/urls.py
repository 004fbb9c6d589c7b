from django.urls import path

from replay.learn import views

app_name = "learn"

urlpatterns = [
    path("", views.tutorial, name="tutorial"),
    path("after/<cards>", views.tutorial, name="tutorial_after"),
    path("guide/", views.guide, name="guide"),
    path("guide/<int:number>", views.guide, name="position"),
    path("guide/<int:number>/<int:card>", views.guide, name="answer"),
]
