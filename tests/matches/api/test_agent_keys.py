"""What a registered agent's keys hold, and what revoking one takes away."""

import pytest
from asgiref.sync import async_to_sync
from django.test import RequestFactory

from matches import services
from matches.api.auth import identity_of, seat_request, token_for
from matches.refusals import BadToken
from tests.support.accounts import agent_of, browser_of, player
from tests.support.tables import guest, table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def agent():
    return agent_of(player("Ada"), "Robot")


def sent_with(credential):
    return RequestFactory().post("/", headers={"Authorization": f"Bearer {credential}"})


def join(code, key):
    request = sent_with(key)
    entrant = async_to_sync(seat_request)(request, "")
    return token_for(request, entrant, code, services.join(code, entrant)[1])


def bid(code, token, card):
    return services.place_bid(code, async_to_sync(identity_of)(sent_with(token)), 1, card)


def test_a_revoked_key_takes_only_its_own_tokens_and_another_key_resumes(agent):
    leaked, safe = agent.issue_key(), agent.issue_key()
    first, second = table(guest(), seats=2), table(guest(), seats=2)
    stolen = [join(first, leaked), join(second, leaked)]
    elsewhere = table(guest(), seats=2)
    kept = join(elsewhere, safe)
    borrowed = join(elsewhere, leaked)

    browser_of(agent.owner).post(f"/accounts/keys/{agent.keys.earliest('pk').pk}/revoke/")

    resumed = join(first, safe)
    for code, token in zip((first, second, elsewhere), (*stolen, borrowed), strict=True):
        with pytest.raises(BadToken):
            bid(code, token, 1)
    assert bid(first, resumed, 7).game.sealed[1] == 7
    assert bid(elsewhere, kept, 8).game.sealed[1] == 8


def test_joining_again_with_the_same_key_gives_the_same_token(agent):
    key, code = agent.issue_key(), table(guest(), seats=2)

    assert join(code, key) == join(code, key) != key
