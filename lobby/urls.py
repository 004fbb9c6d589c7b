from django.urls import include, path

from lobby.views import rules, tables

app_name = "lobby"

urlpatterns = [
    path("", tables.home, name="home"),
    path("tables/open/", tables.open_tables, name="open_tables"),
    path("tables/quick/", tables.quick_play, name="quick_play"),
    path("tables/new/", tables.new_table, name="new_table"),
    path("join/", tables.find_table, name="find_table"),
    path("rules/", rules.rules, name="rules"),
    path("", include("lobby.account_urls")),
]
