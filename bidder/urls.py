from django.urls import path

from bidder import views

app_name = "bidder"

urlpatterns = [
    path("", views.play, name="play"),
    path("offline/", views.offline_page, name="offline"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("save/", views.save, name="save"),
    path("sales/", views.sales, name="sales"),
    path("sales/<uuid:key>/", views.sale, name="sale"),
    path("summary/", views.summary, name="summary"),
]
