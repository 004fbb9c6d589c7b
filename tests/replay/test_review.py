import pytest
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from replay.display.review import Review
from replay.display.steps import Replay
from replay.models import Analysis
from tests.replay.support import games_of, public_state, stored_match

LEADS = [0.53, 0.4, 0.1, 0.55, 0.6, 0.7, 0.8, 0.9, 0.9999, 1, 1, 1]
ESTIMATES = {"chances": [[lead, 1 - lead] for lead in LEADS], "advice": [[4, 9]] * 11}


@pytest.mark.parametrize(
    ("prize", "bids", "words"),
    [
        (5, (9, 2), "9 took it, but 3 was enough."),
        (5, (3, 2), "3 took it, as cheaply as possible."),
        (5, (2, 9), "10 would have taken it."),
        (5, (7, 7), "7 only tied; 8 would have taken it."),
        (5, (11, 11), "11 tied, and no card held could take it."),
        (5, (2, 11), "No card held could take it, but 11 would have tied."),
        (5, (2, 11, 10), "No card held could take it."),
        (-2, (9, 4), "9 dodged it, but 5 was enough."),
        (-2, (5, 4), "5 dodged it, as cheaply as possible."),
        (-2, (3, 8), "9 would have dodged it."),
        (-2, (4, 4), "4 only tied; 5 would have dodged it."),
        (-2, (3, 11), "No card held could dodge it, but 11 would have tied."),
        (-2, (1, 5, 8), "5 would have dodged it by cancelling."),
        (-2, (5, 5, 8), "5 dodged it by cancelling, as cheaply as possible."),
        (-2, (9, 5, 8), "9 dodged it, but 5 would have too, by cancelling."),
        (-2, (9, 4, 4), "No card held could dodge it, but 4 would have tied."),
    ],
)
def test_hindsight_tells_a_win_from_a_tie_in_plain_words(prize, bids, words):
    game = games_of([prize], bids)[-1]
    [reviewed] = Review(Replay(public_state(game)), None).seats[0].bids
    assert reviewed.fact == words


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
        assertContains(response, "Each seat starts at 53%: a shared win counts")
        assertContains(response, "&gt;99%", count=1)
        assertContains(response, '"advice__card">9<', count=11)
        assertNotContains(response, "hx-get")
        assertNotContains(response, "<i>Ada")
