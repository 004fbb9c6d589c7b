import pytest

from lobby.ratings.models import Rating
from matches.game.words import signed
from tests.support.accounts import agent_of, browser_of, entrant, played, player


@pytest.fixture
def _rated(ada, bea):
    Rating.objects.create(user=ada, mu=26, matches=10)
    Rating.objects.create(user=bea, mu=30, matches=9)
    Rating.objects.create(agent=agent_of(bea, "Robot"), mu=28, matches=50)
    Rating.objects.create(strategy="house", mu=24, matches=500)
    Rating.objects.create(mu=40, matches=20)


def names(client, **query):
    return [str(rating) for _, rating in client.get("/leaderboard/", query).context["ranking"]]


@pytest.mark.usefixtures("_rated")
def test_people_agents_and_bots_rank_together_with_labels(client):
    page = client.get("/leaderboard/").text
    assert names(client) == ["Robot", "Ada", "Moth", "Bea"]
    for label in ("Person", "Agent of Bea", "House bot</span>", 'href="/agents/Robot/"'):
        assert label in page
    assert page.count(" Provisional<") == 1


@pytest.mark.usefixtures("_rated")
def test_filters(client):
    assert names(client, kind="people") == ["Ada", "Bea"]
    assert names(client, kind="agents") == ["Robot"]
    assert names(client, kind="bots") == ["Moth"]
    assert len(names(client, kind="ghosts")) == 4


def test_ranks_run_on_across_pages_and_a_player_is_told_their_own(ada):
    for number in range(50):
        Rating.objects.create(user=player(f"Player {number}"), matches=1)
    last = Rating.objects.create(user=ada, matches=1)
    client = browser_of(ada)
    assert client.get("/leaderboard/?page=2").context["ranking"] == [(51, last)]
    assert "Your rank in this list: <b>51</b>" in client.get("/leaderboard/").text


def test_an_empty_board_says_how_to_start_it(client, db):
    assert "Nobody is rated yet" in client.get("/leaderboard/").text


def test_a_rated_match_ends_by_telling_each_player_their_own_new_rating(client, ada, bea):
    code = played(ada, bea)
    fragment = f"/leaderboard/change/{code}"
    for user in (ada, bea):
        browser, now = browser_of(user), Rating.objects.get(user=user).points
        assert f'hx-get="{fragment}"' in browser.get(f"/m/{code}").text
        assert f"<b>{now}</b> ({signed(now - 1500)})" in browser.get(fragment).text
    assert fragment not in client.get(f"/m/{code}").text
    assert client.get(fragment).status_code == 204


def test_your_rank_is_among_those_that_the_filter_shows(ada, bea):
    played(agent_of(bea, "Abacus"), entrant(ada))
    browser = browser_of(ada)

    assert "Your rank in this list: <b>2</b>" in browser.get("/leaderboard/").text
    assert "Your rank in this list: <b>1</b>" in browser.get("/leaderboard/?kind=people").text
