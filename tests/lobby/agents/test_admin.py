import pytest
from django.contrib.admin.models import LogEntry

from lobby.accounts.models import User
from matches.identity import credentials
from matches.models import Agent, AgentKey, Seat
from tests.matches.admin.support import staff, told
from tests.support.accounts import agent_with
from tests.support.tables import guest, registered, table

pytestmark = pytest.mark.django_db

AGENTS, KEYS = "/admin/matches/agent/", "/admin/matches/agentkey/"


@pytest.fixture
def agent():
    return Agent.objects.create(owner=User.objects.create_user("Ada"), name="Ёжик")


def test_keys_are_found_by_their_agent_and_no_digest_is_shown(admin_client, agent):
    key = agent.issue_key()
    own_page = f"{KEYS}{agent.keys.get().pk}/change/"

    for url in (f"{KEYS}?q=ёЖ", f"{KEYS}?agent={agent.pk}&revoked_at__isempty=1", own_page):
        page = admin_client.get(url).text
        assert f"lak_…{key[-4:]}" in page
        assert credentials.digest(key) not in page
    assert "1 working" in admin_client.get(AGENTS, {"q": "ADA"}).text


def test_one_key_or_all_of_an_agents_can_be_revoked(admin_client, agent):
    first, second = agent.issue_key(), agent.issue_key()
    revoke_first = {"action": "revoke", "_selected_action": agent.keys.earliest("pk").pk}
    revoke_all = {"action": "revoke_keys", "_selected_action": agent.pk}

    staff("view_agentkey").post(KEYS, revoke_first)
    staff("view_agent").post(AGENTS, revoke_all)
    assert agent_with(first) == agent

    admin_client.post(f"{KEYS}?revoked_at__isempty=1", revoke_first)
    assert (agent_with(first), agent_with(second)) == (None, agent)

    response = admin_client.post(AGENTS, revoke_all)
    assert agent_with(second) is None
    assert told(response) == ["Revoked 1 key."] * 2
    assert LogEntry.objects.filter(change_message="Revoked.").count() == 2


def test_an_agent_can_be_renamed_but_not_to_a_name_that_is_taken(admin_client, agent):
    Agent.objects.create(owner=agent.owner, name="Taken")
    page = f"{AGENTS}{agent.pk}/change/"

    assert "has that name already" in admin_client.post(page, {"name": "TAKEN"}).text
    admin_client.post(page, {"name": "Hedge\u202ehog "})

    assert Agent.objects.get(name="Hedgehog") == agent


def test_agents_and_keys_cannot_be_added_or_deleted(admin_client, agent):
    agent.issue_key()
    key = agent.keys.get()

    for url in (
        "agent/add",
        "agentkey/add",
        f"agent/{agent.pk}/delete",
        f"agentkey/{key.pk}/change",
    ):
        assert admin_client.post(f"/admin/matches/{url}/").status_code == 403


def test_an_account_with_agents_and_matches_can_still_be_deleted(
    agent, django_capture_on_commit_callbacks
):
    agent.issue_key()
    table(registered(agent), guest())

    with django_capture_on_commit_callbacks(execute=True):
        staff("delete_user").post(f"/admin/lobby/user/{agent.owner_id}/delete/", {"post": "yes"})

    assert not AgentKey.objects.exists()
    assert list(Seat.objects.values_list("name_key", flat=True)) == ["former player", "guest"]
