import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry

from matches import services
from matches.admin import match_admin
from matches.models import Match
from matches.records.snapshot import load
from matches.refusals import BadToken
from tests.matches.admin.support import LIST, act, page_of, press, staff, told
from tests.support.tables import guest, play_out, table

pytestmark = pytest.mark.django_db


def history():
    return list(LogEntry.objects.order_by("pk").values_list("object_repr", "change_message"))


def public_deeds(code):
    return [event["action"] for event in load(code).log()["events"] if "action" in event]


def test_starting_many_tables_reports_each_outcome_and_logs_only_what_was_done(admin_client):
    waiting, started = table(guest(), seats=3), table(guest(), guest())

    response = act(admin_client, "fill_and_start", waiting, started)

    assert sorted(told(response)) == [
        f"Filled with bots and started: {waiting}.",
        f"Not done at {started}. This match has already started.",
    ]
    assert [seat.kind for seat in load(waiting).seats] == ["human", "bot", "bot"]
    assert history() == [(waiting, "Filled with bots and started.")]
    assert (public_deeds(waiting), public_deeds(started)) == (["fill_and_start"], [])


def test_playing_the_turn_keeps_placed_bids_and_a_double_click_plays_one_turn(admin_client):
    prompt = guest()
    code = table(prompt, guest())
    services.place_bid(code, prompt.identity, 1, 7)

    press(admin_client, code, "play-turn", seen_round=1)
    again = press(admin_client, code, "play-turn", seen_round=1)

    (resolved,) = load(code).game.rounds
    assert (resolved.bids[0], resolved.auto) == (7, (1,))
    assert told(again)[-1] == f"Not done at {code}. That round had already ended."
    act(admin_client, "play_turn_now", code)
    assert load(code).match.round == 3


def test_a_double_click_on_the_list_plays_one_turn(admin_client):
    code = table(guest(), guest())
    table(guest(), guest(), head_start=timedelta(minutes=1))
    seen_at = re.search(r'name="seen_at" value="(.+?)"', admin_client.get(LIST).text)[1]

    act(admin_client, "play_turn_now", code, seen_at=seen_at)
    again = act(admin_client, "play_turn_now", code, seen_at=seen_at)

    assert load(code).match.round == 2
    assert told(again)[-1] == f"Not done at {code}. That round had already ended."


def test_a_turn_that_waits_only_for_a_bot_is_left_alone(admin_client):
    prompt = guest()
    code = table(prompt, bots=["house"])
    services.place_bid(code, prompt.identity, 1, 7)

    response = press(admin_client, code, "play-turn", seen_round=1)

    assert (told(response), public_deeds(code)) == ([f"Nothing needed doing at {code}."], [])


def test_matches_that_are_over_do_not_count_towards_the_limit_on_abandoning(
    admin_client, monkeypatch
):
    monkeypatch.setattr(match_admin, "MOST_AT_ONCE", 1)
    live, over = table(guest(), seats=2), table(guest(), seats=2)
    services.abandon(over)

    question = act(admin_client, "abandon", live, select_across=1, index=0)

    assert "Abandon 1 table<" in question.text
    assert "1 more that you chose is already over" in question.text
    assert "already over" in told(act(admin_client, "abandon", over))[0]


def test_abandoning_from_the_list_asks_first(admin_client):
    players = guest("Ada"), guest()
    live, finished = table(guest("<b>Bo</b>"), seats=2), table(*players)
    play_out(finished, *players)

    question = act(admin_client, "abandon", live, finished)
    assert "&lt;b&gt;Bo" in question.text
    assert "Abandon 1 table<" in question.text
    assert load(live).match.status == "waiting"

    act(admin_client, "abandon", live, finished, confirmed="")
    assert [load(code).match.status for code in (live, finished)] == ["abandoned", "finished"]
    assert history() == [(live, "Abandoned.")]


def test_unlisting_takes_a_table_out_of_the_lobby_once(admin_client):
    code = table(guest(), seats=2)

    press(admin_client, code, "unlist")
    again = act(admin_client, "unlist", code)

    assert not Match.objects.open_to_join().exists()
    assert told(again) == [f"Unlisted: {code}.", f"Nothing needed doing at {code}."]
    assert len(history()) == 1


def test_a_seat_is_handed_to_the_chosen_bot(admin_client):
    code = table(guest(), guest())

    press(admin_client, code, "hand-over", seat_id=load(code).seats[1].pk, strategy="random")

    assert [seat.strategy for seat in load(code).seats] == ["", "random"]
    assert history() == [(code, "Handed a seat to a house bot (seat 1).")]
    assert "Played by Firefly from round 1" in admin_client.get(page_of(code)).text


def test_a_repeated_request_does_not_regain_a_seat_that_a_bot_now_holds():
    host, other = (replace(guest(), request_key=key) for key in ("one request", "another"))
    code = table(host, other)
    for seat in load(code).seats:
        services.hand_to_bot(code, seat.pk)

    with pytest.raises(BadToken, match="handed"):
        services.create_table(host, services.TableOptions())
    with pytest.raises(BadToken, match="handed"):
        services.join(code, other)


@pytest.mark.parametrize("typed", ["  Зоя  Ли ", ""])
def test_a_replaced_name_is_gone_from_pages_searches_and_history(admin_client, typed):
    code = table(guest(), guest("Rudeword"))

    press(admin_client, code, "rename", seat_id=load(code).seats[1].pk, name=typed)

    name = load(code).seats[1].name
    assert name == "Зоя Ли" if typed else name != "Rudeword"
    assert code in admin_client.get(LIST, {"q": name.upper()}).text
    assert admin_client.get(LIST, {"q": "rudeword"}).context["cl"].result_count == 0
    assert history() == [(code, "Replaced a name (seat 1).")]


def test_a_bad_form_is_explained_and_changes_nothing(admin_client):
    code, elsewhere = table(guest(), guest()), table(guest(), seats=2)
    before = load(code)

    press(admin_client, code, "rename", seat_id=before.seats[0].pk, name="x" * 41)
    press(admin_client, code, "hand-over", seat_id=before.seats[0].pk, strategy="nobody")
    response = press(admin_client, code, "rename", seat_id=load(elsewhere).seats[0].pk)

    too_long, no_bot, no_seat = told(response)
    assert too_long == "New name: A name has at most 40 characters; that has 41."
    assert no_bot.startswith("House bot: ")
    assert no_seat.endswith("That seat is no longer at this table.")
    assert press(admin_client, code, "explode").status_code == 400
    assert (load(code).match.version, history()) == (before.match.version, [])


def test_a_selection_that_is_too_large_is_refused_whole(admin_client, monkeypatch):
    monkeypatch.setattr(match_admin, "MOST_AT_ONCE", 2)
    codes = [table(guest(), seats=2) for _ in range(3)]

    response = act(admin_client, "unlist", codes[0], select_across=1, index=0)

    assert "choose at most 2 tables" in told(response)[0]
    assert Match.objects.filter(listed=True).count() == 3


def test_the_way_back_keeps_the_lists_filters(admin_client):
    code = table(guest(), seats=2)
    page = admin_client.get(page_of(code), {"_changelist_filters": "day=today"})

    after = admin_client.post(page.context["press_url"], {"button": "start"}, follow=True)

    assert f'href="{LIST}?day=today"' in after.text


def test_acting_needs_the_change_permission_and_looking_the_view_permission(client):
    code = table(guest(), seats=2)
    viewer, manager = staff("view_match"), staff("change_match")

    assert client.get(page_of(code)).status_code == 302
    assert press(client, code, "abandon").url.startswith("/admin/login/")
    assert staff().get(page_of(code)).status_code == 403
    assert 'name="button"' not in viewer.get(page_of(code)).text
    assert press(viewer, code, "abandon").status_code == 403
    for action in match_admin.MatchAdmin.actions:
        act(viewer, action, code, confirmed="")
    assert history() == []

    press(manager, code, "abandon")
    assert load(code).match.status == "abandoned"


def test_not_even_a_superuser_adds_edits_or_deletes_a_match(admin_client):
    code = table(guest(), guest())
    before = list(Match.objects.values())
    page = page_of(code)

    assert admin_client.post(f"{LIST}add/").status_code == 403
    assert admin_client.post(page, {"status": "finished"}).status_code == 405
    assert admin_client.post(page.replace("change", "delete"), {"post": "yes"}).status_code == 403
    assert admin_client.get(page.replace("change", "press")).status_code == 405
    act(admin_client, "delete_selected", code, post="yes")
    assert list(Match.objects.values()) == before
