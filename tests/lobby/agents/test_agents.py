import pytest
from django.test import Client

from lobby.agents.registration import MOST_AGENTS, MOST_KEYS
from matches import services
from matches.models import Agent, AgentKey
from matches.records.snapshot import load
from tests.support.accounts import agent_of, agent_with, browser_of, seat_at_table

AGENTS = "/accounts/agents/"


@pytest.fixture
def robot(ada):
    return agent_of(ada, "Robot Ü")


def test_a_key_is_shown_once_and_stored_only_as_a_digest(ada):
    client = browser_of(ada)
    page = client.post(AGENTS, {"name": "  Deep   Lantern "})

    key = page.context["new_key"]
    assert key in page.text
    assert "no-store" in page["Cache-Control"]
    assert (agent_with(key).name, agent_with(key).owner) == ("Deep Lantern", ada)
    assert key not in client.get(AGENTS).text
    assert key not in str([*AgentKey.objects.values(), *client.session.items()])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("ROBOT  ü", "has that name"), ("a/b", "slash"), (" ", "required"), ("x" * 41, "at most 40")],
)
def test_a_refused_name_says_why(bea, robot, name, cause):
    assert cause in browser_of(bea).post(AGENTS, {"name": name}).text
    assert Agent.objects.count() == 1


def test_an_owner_has_only_so_many_agents(ada):
    for number in range(MOST_AGENTS):
        agent_of(ada, f"Agent {number}")
    assert "Delete one first" in browser_of(ada).post(AGENTS, {"name": "One more"}).text
    assert Agent.objects.count() == MOST_AGENTS


def test_revoking_one_key_spares_the_others_and_makes_room(ada, robot):
    client, url = browser_of(ada), f"{AGENTS}{robot.pk}/keys/"
    first, *others = [client.post(url).context["new_key"] for _ in range(MOST_KEYS)]
    assert "Revoke one first" in client.post(url, follow=True).text

    client.post(f"/accounts/keys/{robot.keys.earliest('pk').pk}/revoke/")

    others.append(client.post(url).context["new_key"])
    assert agent_with(first) is None
    assert {agent_with(key) for key in others} == {robot}


def test_an_agent_is_deleted_only_away_from_the_table_and_its_seats_stay(ada, bea, robot):
    client, url = browser_of(ada), f"{AGENTS}{robot.pk}/delete/"
    code = seat_at_table(robot, bea)
    assert f"seat at table {code}" in client.post(url).text

    services.abandon(code)
    client.post(url)

    assert not Agent.objects.exists()
    assert [seat.name for seat in load(code).seats] == ["Robot Ü", "Bea"]


def test_nobody_else_can_touch_an_agent_or_its_keys(ada, bea, robot):
    key = robot.issue_key()
    urls = [f"{AGENTS}{robot.pk}/keys/", f"{AGENTS}{robot.pk}/delete/"]
    urls.append(f"/accounts/keys/{robot.keys.get().pk}/revoke/")
    another_site = Client(enforce_csrf_checks=True)
    another_site.force_login(ada)

    for url in urls:
        assert browser_of(bea).post(url).status_code == 404
        assert Client().post(url).url.startswith("/accounts/login/")
        assert another_site.post(url).status_code == 403
        browser_of(ada).get(url)

    assert (agent_with(key), robot.keys.count()) == (robot, 1)
    for path in (AGENTS, "/agents/robot ü/", "/players/Ada/"):
        assert f"…{key[-4:]}" not in browser_of(bea).get(path).text
