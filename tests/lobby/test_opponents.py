"""Online agents and waiting people, as the pages and the ladder find them."""

from datetime import timedelta
from threading import Barrier, Thread

import pytest
from asgiref.sync import async_to_sync
from django.db import connection
from django.test import Client
from django.utils import timezone

from lobby import matchmaking
from lobby.agents import ladder
from matches import services
from matches.live import presence
from matches.models import Agent, Match
from matches.records.snapshot import load
from matches.services import challenges, rematches
from tests.support.accounts import agent_of, entrant, play_out, played, player
from tests.support.tables import guest, table

pytestmark = pytest.mark.django_db


def online(owner, name, accepts=1, **more):
    until = timezone.now() + timedelta(days=1)
    return Agent.objects.create(owner=owner, name=name, accepts=accepts, online_until=until, **more)


def challenge(client, name):
    return client.post("/tables/challenge/", {"agent": name}, follow=True)


def test_one_tap_starts_a_match_and_another_leads_back_to_it(client, ada):
    online(ada, "Abacus"), agent_of(ada, "Asleep")
    home = client.get("/").text
    assert ("Play against Abacus" in home, "Asleep" in home) == (True, False)
    assert "<b>online</b>" in client.get("/agents/Abacus/").text

    first, again = (challenge(client, "Abacus").request["PATH_INFO"] for _ in range(2))

    assert first == again == Match.objects.get(status="playing").get_absolute_url()
    assert "all the matches that it takes" in challenge(Client(), "Abacus").text


def test_one_visitor_cannot_keep_challenging_but_a_classmate_can(client, ada, time_machine):
    time_machine.move_to(0, tick=False)
    online(ada, "Abacus")
    for _ in range(10):
        services.abandon(challenge(client, "Abacus").request["PATH_INFO"])

    assert "Too many challenges" in challenge(client, "Abacus").text
    assert challenge(Client(), "Abacus").request["PATH_INFO"].startswith("/m/")


def test_play_beside_an_agent_leads_back_only_to_a_duel_that_is_still_yours(ada):
    agent, person = online(ada, "Abacus", accepts=9), guest()
    shared = [
        table(person, entrant(agent), seats=3),
        table(person, entrant(agent), guest()),
        left := table(person, entrant(agent)),
    ]
    services.leave(left, person.identity)

    duel = services.challenge(person, "Abacus").match.code

    assert duel not in shared
    assert services.challenge(person, "Abacus").match.code == duel


@pytest.mark.django_db(transaction=True)
def test_an_agent_goes_offline_with_the_key_that_it_calls_with(ada):
    agent = agent_of(ada, "Abacus")
    agent.issue_key(), agent.issue_key()
    used, spare = agent.keys.all()

    @async_to_sync
    async def call(agent):
        async with presence.attending(agent, 1, True, used.digest):
            pass

    call(agent)
    services.revoke_key(spare)
    assert Agent.objects.online().exists()

    services.revoke_key(used)
    call(agent)  # It was let in just before.
    ladder.pair_idle_agents()

    assert (Agent.objects.online().exists(), Match.objects.exists()) == (False, False)


def test_an_online_agent_accepts_a_rematch_at_once(ada, bea):
    code = played(bea, online(ada, "Abacus"))

    assert services.rematch(code, entrant(bea))[0].match.status == "playing"


@pytest.mark.parametrize(("is_there", "status"), [(True, "playing"), (False, "abandoned")])
def test_a_rematch_that_starts_after_its_person_has_gone_is_called_off(
    ada, bea, time_machine, is_there, status
):
    code = played(bea, online(ada, "Abacus", accepts=0))
    rematch = services.rematch(code, entrant(bea))[0].match.code
    Agent.objects.update(accepts=1)
    rematches.start_ready_rematches()
    if is_there:
        services.place_bid(rematch, entrant(bea).identity, 1, 5)

    time_machine.move_to(timezone.now() + timedelta(minutes=1))

    assert services.play_overdue(rematch).match.status == status


def test_a_table_that_does_not_start_lets_its_agent_go(ada, time_machine):
    host = guest()
    code = table(host, seats=3)
    services.add_agent(code, host.identity, online(ada, "Abacus").name)
    challenges.free_waiting_agents()
    assert len(load(code).seats) == 2

    time_machine.move_to(timezone.now() + timedelta(minutes=4))
    challenges.free_waiting_agents()

    assert len(load(code).seats) == 1


@pytest.mark.django_db(transaction=True)
def test_only_an_agent_s_first_call_writes(ada):
    @async_to_sync
    async def call(agent):
        async with presence.attending(agent, 2, False):
            pass

    call(agent_of(ada, "Abacus"))
    first = Agent.objects.online().get()
    call(first)

    assert Agent.objects.get().online_until == first.online_until
    assert first.online_until < timezone.now() + timedelta(seconds=25)


def test_the_ladder_pairs_different_owners_and_then_lets_them_rest(ada, bea, monkeypatch):
    monkeypatch.setattr(ladder, "SHARE_AGAINST_THE_HOUSE", 0)
    agents = [
        online(owner, f"{owner} {n}", plays_ladder=True) for owner in (ada, bea) for n in "12"
    ]
    online(player("Cy"), "Not on the ladder")

    ladder.pair_idle_agents()

    tables = [load(match.code) for match in Match.objects.all()]
    assert [{seat.agent.owner for seat in each.seats} for each in tables] == [{ada, bea}] * 2
    for each in tables:
        play_out(each.match.code, *agents)
    Agent.objects.update(paired_at=timezone.now() + timedelta(seconds=60))
    ladder.pair_idle_agents()
    assert Match.objects.count() == 2


def test_a_person_meets_whoever_is_waiting_but_never_one_who_has_gone(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    gone, left, ada, bo = guest("Gone"), guest("Left"), guest("Ada"), guest("Bo")
    matchmaking.seek(gone)
    time_machine.shift(5)
    matchmaking.seek(left)
    matchmaking.stop_seeking(left.identity)

    assert [matchmaking.seek(ada), matchmaking.seek(ada)] == [None, None]
    code = matchmaking.seek(bo)

    assert matchmaking.seek(ada) == matchmaking.seek(bo) == code
    assert [seat.name for seat in load(code).seats] == ["Ada", "Bo"]


def test_whoever_is_left_by_a_no_show_is_told_and_offered_another(client):
    gone = guest()
    matchmaking.seek(gone)
    url = client.post("/tables/person/").url

    matchmaking.stop_seeking(gone.identity)

    page = client.get(url).text
    assert ("counts for nobody" in page, "Find another person" in page) == (True, True)
    assert client.post("/tables/person/").url == "/tables/person/"


@pytest.mark.parametrize(
    ("leaver", "status"), [(None, "abandoned"), ("Ada", "abandoned"), ("Bea", "playing")]
)
def test_a_meeting_needs_a_first_bid_from_each(ada, bea, time_machine, leaver, status):
    matchmaking.seek(entrant(ada))
    code = matchmaking.seek(entrant(bea))
    assert matchmaking.seek(entrant(ada)) == code  # and this answer is lost
    services.place_bid(code, entrant(bea).identity, 1, 5)

    if leaver:
        services.leave(code, entrant(ada if leaver == "Ada" else bea).identity)
    else:
        time_machine.move_to(timezone.now() + timedelta(minutes=1))

    assert services.play_overdue(code).match.status == status


def test_after_leaving_a_match_a_person_meets_somebody_else():
    ada, bo, cy = guest(), guest(), guest()
    matchmaking.seek(bo)
    left = matchmaking.seek(ada)
    services.place_bid(left, ada.identity, 1, 5)
    services.leave(left, ada.identity)
    matchmaking.seek(cy)

    assert left != matchmaking.seek(ada) == matchmaking.seek(cy) is not None


@pytest.mark.django_db(transaction=True)
def test_people_who_press_together_meet_in_pairs():
    people = [guest() for _ in range(4)]
    together = Barrier(len(people))

    def press(person):
        for _ in range(2):
            together.wait(30)
            matchmaking.seek(person)
        connection.close()

    threads = [Thread(target=press, args=[person]) for person in people]
    [thread.start() for thread in threads], [thread.join() for thread in threads]

    assert len({matchmaking.seek(person) for person in people}) == Match.objects.count() == 2
