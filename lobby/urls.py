from django.urls import include, path

from lobby.views import bot_guide, rules, tables

app_name = "lobby"

urlpatterns = [
    path("", tables.home, name="home"),
    path("tables/open/", tables.open_tables, name="open_tables"),
    path("tables/quick/", tables.quick_play, name="quick_play"),
    path("tables/new/", tables.new_table, name="new_table"),
    path("join/", tables.find_table, name="find_table"),
    path("rules/", rules.rules, name="rules"),
    path("bots/", bot_guide.guide, name="bot_guide"),
    path("bots/sample_bot.py", bot_guide.sample_bot, name="sample_bot"),
    path("", include("lobby.account_urls")),
]
