import json
from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.accounts import lifecycle
from lobby.agents import ladder
from lobby.workshop import hosting, playing
from lobby.workshop.models import Memory
from lobby.workshop.refusals import Stopped
from matches import services
from matches.identity.players import Identity
from matches.models import Agent, Match, Program
from matches.refusals import AgentOffline, SeatIsHosted
from tests.lobby.accounts.test_nothing_is_left import tables_that_hold
from tests.lobby.workshop.support import play, settled
from tests.support.accounts import agent_of, browser_of
from tests.support.sources import BROKEN, COUNTER, HIGHEST, LOWEST, bids_of, doing
from tests.support.tables import browser_guest, guest, table

pytestmark = pytest.mark.django_db(transaction=True)

UP = list(range(1, 12))


@pytest.fixture
def wisp(ada):
    return agent_of(ada, "Wisp")


def challenged(name="Wisp"):
    visitor = guest()
    return services.challenge(visitor, name).match.code, visitor


def test_its_globals_last_for_a_match_and_it_takes_a_rematch(wisp):
    hosting.host(wisp, COUNTER)
    code, visitor = challenged()

    first = play(code, visitor)
    second = play(services.rematch(code, visitor)[0].match.code, visitor)

    assert bids_of(first, 1) == bids_of(second, 1) == UP
    assert (Program.objects.get().faults, Memory.objects.count()) == (0, 0)


def test_a_match_is_played_to_its_end_by_the_version_that_began_it(wisp):
    hosting.host(wisp, LOWEST)
    host = guest()
    waiting = table(host, seats=2, auto_start=False)
    services.add_agent(waiting, host.identity, "Wisp")
    code, visitor = challenged()
    play(code, visitor, range(1, 4))

    hosting.host(wisp, HIGHEST)
    services.start(waiting, host.identity, fill=False)
    hosting.unhost(wisp)

    assert bids_of(play(code, visitor, range(4, 12)), 1) == UP
    assert bids_of(play(waiting, host), 1) == UP[::-1]
    with pytest.raises(AgentOffline):
        challenged()


def test_the_clock_never_plays_for_it_and_nor_can_its_owner(wisp, monkeypatch):
    hosting.host(wisp, LOWEST)
    with monkeypatch.context() as stalled:
        stalled.setattr(playing, "_play", lambda *_: None)
        code, _ = challenged()
        Match.objects.update(clock_started_at=timezone.now() - timedelta(hours=1), version=99)

        assert services.play_overdue(code).game.sealed[1] is None
        with pytest.raises(SeatIsHosted):
            services.place_bid(code, Identity(agent_id=wisp.pk), 1, 5)


def test_a_fault_costs_one_card_and_its_owner_sees_it(wisp, ada):
    hosting.host(wisp, doing("assert state['round'] != 3", "return min(state['you']['hand'])"))
    code, visitor = challenged()

    state = play(code, visitor)

    assert [each["round"] for each in state["rounds"] if each["auto"]] == [3]
    for path in ("/bots/", "/accounts/agents/"):
        assert f"round 3 of match {code}" in browser_of(ada).get(path).text
    assert Agent.objects.get().is_online


def test_one_that_keeps_failing_goes_offline_and_its_owner_is_told_why(wisp, ada):
    hosting.host(wisp, BROKEN)

    play(*challenged())
    assert Agent.objects.get().is_online
    assert play(*challenged())["status"] == "finished"

    assert not Agent.objects.get().is_online
    assert "It was taken offline" in browser_of(ada).get("/bots/").text


def test_an_admin_reads_it_and_stops_it_and_nobody_else_can(wisp, ada, bea, admin_client):
    program = hosting.host(wisp, f"{LOWEST}# <quill>")
    code, visitor = challenged()
    play(code, visitor, [1])
    assert "&lt;quill&gt;" in admin_client.get(f"/admin/matches/program/{program.pk}/change/").text
    for path in ("/", "/bots/", "/agents/Wisp/", f"/m/{code}", f"/api/matches/{code}/log"):
        assert "quill" not in browser_of(bea).get(path).text

    admin_client.post("/admin/matches/program/", {"action": "stop", "_selected_action": program.pk})

    assert [each["auto"] for each in play(code, visitor, range(2, 12))["rounds"][2:]] == [[1]] * 9
    assert "An admin has stopped" in browser_of(ada).get("/bots/").text
    with pytest.raises(Stopped):
        hosting.host(wisp, program.source)


def test_source_is_in_the_download_and_goes_with_the_account_even_in_mid_match(wisp, ada, send):
    source, browser = f"name = 'quill'\n{LOWEST}", browser_of(ada)
    send("/bots/publish", source, browser, agent="Wisp")
    code, visitor = challenged()
    play(code, visitor, [1])

    kept = json.loads(browser.get("/accounts/data.json").getvalue())["workshop"]
    assert [each["source"] for each in kept["versions"] + kept["hosted"]] == [source] * 2
    lifecycle.delete_account(ada)

    assert tables_that_hold("quill") == set()
    assert not Memory.objects.exists()


def test_a_new_version_plays_the_ladder_and_then_rests_until_it_is_wanted(wisp, bea, monkeypatch):
    monkeypatch.setattr(hosting, "NEW_FOR_MATCHES", 2)
    monkeypatch.setattr(ladder, "REST_WHILE_NEW", timedelta())
    monkeypatch.setattr(ladder, "SHARE_AGAINST_THE_HOUSE", 0)
    monkeypatch.setattr(ladder, "HOUSE_BOTS", ["random"])

    def matches_after_a_while():
        for _ in range(4):
            ladder.pair_idle_agents()
            for match in Match.objects.live():
                settled(match.code)
        return wisp.seats.filter(match__rated=True, match__status="finished").count()

    hosting.host(wisp, LOWEST)
    assert matches_after_a_while() == 2
    hosting.host(wisp, LOWEST)
    assert matches_after_a_while() == 2
    hosting.host(agent_of(bea, "Rival"), HIGHEST)
    assert matches_after_a_while() == 4


def test_an_author_plays_their_own_bot_once_for_two_taps_and_again_in_a_rematch(client, send):
    author = browser_guest(client)

    [url] = {send("/bots/play", COUNTER, request_key="k")["HX-Redirect"] for _ in range(2)}

    code = url.rpartition("/")[2]
    assert bids_of(play(code, author), 1) == UP
    assert bids_of(play(services.rematch(code, author)[0].match.code, author), 1) == UP
    assert not Match.objects.filter(listed=True).exists()


def test_old_versions_are_pruned_unless_they_are_in_play_or_the_latest(wisp, time_machine):
    hosting.host(wisp, COUNTER)
    hosting.host(wisp, LOWEST)
    settled(challenged()[0])
    hosting.host(wisp, HIGHEST)
    hosting.unhost(wisp)
    time_machine.move_to(timezone.now() + timedelta(days=8))

    hosting.prune()

    assert sorted(Program.objects.values_list("version", flat=True)) == [2, 3]


def test_with_hosting_off_it_is_offline_and_its_match_still_ends(wisp, settings):
    hosting.host(wisp, LOWEST)
    code, visitor = challenged()
    settled(code)

    settings.HOSTING = False

    assert not Agent.objects.online().exists()
    assert [each["auto"] for each in play(code, visitor)["rounds"][1:]] == [[1]] * 10


@pytest.mark.parametrize("left", [0, 30])
@pytest.mark.parametrize("asks", [True, False])
def test_with_hosting_off_it_plays_the_ladder_from_its_own_computer_if_it_asks(
    wisp, ada, bea, settings, monkeypatch, left, asks
):
    monkeypatch.setattr(ladder, "SHARE_AGAINST_THE_HOUSE", 0)
    monkeypatch.setattr(ladder, "HOUSE_BOTS", ["random"])
    hosting.host(wisp, LOWEST)
    settings.HOSTING = False
    if not asks:
        agent_of(bea, "Rival")
    until = timezone.now() + timedelta(hours=1)
    Agent.objects.update(accepts=1, online_until=until, plays_ladder=True)
    Agent.objects.filter(pk=wisp.pk).update(plays_ladder=asks, ladder_matches_left=left)

    ladder.pair_idle_agents()

    assert Match.objects.count() == 1
    assert [seat.program for seat in wisp.seats.all()] == [None] * asks
    assert "so it is offline" not in browser_of(ada).get("/accounts/agents/").text
