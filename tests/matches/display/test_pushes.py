"""Sockets at one table share rendering. None may get what is another's."""

import re

import pytest

from matches import services
from matches.display.fragments import Pushes
from matches.identity.players import Identity
from matches.identity.seat_requests import SeatRequest

pytestmark = pytest.mark.django_db(transaction=True)

ADA, BO, STRANGER = (Identity(guest_digest=name) for name in ("ada", "bo", "stranger"))


@pytest.fixture
def dealt():
    waiting, _ = services.create_table(SeatRequest(ADA, "human", "Ada"), services.TableOptions())
    return services.join(waiting.match.code, SeatRequest(BO, "human", "Bo"))[0]


def sockets_at(snapshot, *identities):
    sockets = [Pushes("http://testserver", identity) for identity in identities]
    for socket in sockets:
        socket.render(snapshot)
    return sockets


def regions(html):
    return re.findall(r'region--(\w+)"', html)


def test_a_sealed_bid_changes_only_its_own_hand(dealt):
    sockets = sockets_at(dealt, ADA, BO, STRANGER)
    sealed = services.place_bid(dealt.match.code, ADA, 1, 9)

    own, rivals, strangers = (socket.render(sealed) for socket in sockets)

    assert regions(own) == ["status", "seats", "hand"]
    assert "Your 9 is sealed" in own
    assert regions(rivals) == regions(strangers) == ["seats"]


@pytest.mark.parametrize("identities", [(ADA, STRANGER, BO), (STRANGER, BO, ADA)])
def test_each_viewer_gets_its_own_table_whoever_is_served_first(dealt, identities):
    sockets = dict(zip(identities, sockets_at(dealt, *identities), strict=True))
    services.place_bid(dealt.match.code, ADA, 1, 9)
    resolved = services.place_bid(dealt.match.code, BO, 1, 2)

    seen = {identity: socket.render(resolved) for identity, socket in sockets.items()}

    assert ['value="9"' in seen[identity] for identity in (ADA, BO, STRANGER)] == [
        False,
        True,
        False,
    ]
    assert ["Leave the match" in seen[each] for each in (ADA, BO, STRANGER)] == [True, True, False]


def test_a_spectator_who_missed_a_round_is_sent_all_of_it(dealt):
    prompt, behind = sockets_at(dealt, STRANGER, STRANGER)
    services.place_bid(dealt.match.code, ADA, 1, 9)
    prompt.render(services.place_bid(dealt.match.code, BO, 1, 2))
    sealed = services.place_bid(dealt.match.code, ADA, 2, 1)

    assert "history" not in regions(prompt.render(sealed))
    assert "history" in regions(behind.render(sealed))
