import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from replay.display.review import Review
from replay.display.steps import Replay
from replay.models import Analysis
from tests.replay.support import games_of, public_state, stored_match

LEADS = [0.5, 0.4, 0.1, 0.55, 0.6, 0.7, 0.8, 0.9, 0.9999, 1, 1, 1]
ESTIMATES = {"chances": [[lead, 1 - lead] for lead in LEADS], "advice": [[4, 9]] * 11}


def test_hindsight_is_put_in_plain_words():
    games = games_of([5, 6, -2, -3], (9, 2), (11, 10), (3, 8), (5, 4))
    first, second = Review(Replay(public_state(games[-1])), None).seats
    assert [bid.fact for bid in first.bids] == [
        "9 took it, but 3 was enough.",
        "11 took it, as cheaply as possible.",
        "8 would have dodged it.",
        "5 dodged it, but 4 was enough.",
    ]
    assert [bid.fact for bid in second.bids[:2]] == [
        "10 would have taken it.",
        "No card held could take it.",
    ]


@pytest.mark.django_db
def test_the_review_shows_at_once_and_its_estimates_when_they_are_stored(client):
    match = stored_match(names=("<i>Ada", "Bo")).match
    page, fragment = f"/replay/{match.code}", f"/replay/{match.code}/estimates"
    waiting = client.get(page)
    for words in ("Scores after each round", "to collisions", f'hx-get="{fragment}"'):
        assertContains(waiting, words)
    assert client.get(fragment).status_code == 204

    Analysis.objects.create(match=match, claimed_until=timezone.now(), estimates=ESTIMATES)

    for response in (client.get(page), client.get(fragment)):
        assertContains(response, "Chance of winning (an estimate)")
        assertContains(response, "is round 3: &lt;i&gt;Ada’s chance went from 10% to 55%.")
        assertContains(response, "&gt;99%", count=1)
        assertContains(response, '"advice__card">9<', count=11)
        assertNotContains(response, "hx-get")
        assertNotContains(response, "<i>Ada")
