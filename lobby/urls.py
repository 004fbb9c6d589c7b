from django.urls import include, path

from lobby.views import bot_guide, home, opponents, rules

app_name = "lobby"

urlpatterns = [
    path("", home.home, name="home"),
    path("tables/open/", home.open_tables, name="open_tables"),
    path("tables/quick/", home.quick_play, name="quick_play"),
    path("tables/new/", home.new_table, name="new_table"),
    path("tables/challenge/", opponents.challenge, name="challenge"),
    path("tables/person/", opponents.play_a_person, name="play_a_person"),
    path("tables/person/stop/", opponents.stop_seeking, name="stop_seeking"),
    path("join/", home.find_table, name="find_table"),
    path("rules/", rules.rules, name="rules"),
    path("bots/", bot_guide.guide, name="bot_guide"),
    path("bots/sample_bot.py", bot_guide.sample_bot, name="sample_bot"),
    path("", include("lobby.account_urls")),
]
