import csv
import io

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from benchmarks.growth.results import store_results
from lobby.accounts.models import User
from lobby.ratings.models import Rating
from lobby.ratings.rebuild import rebuild
from matches import services
from matches.records.snapshot import load
from tests.support.accounts import (
    agent_of,
    browser_of,
    play_out,
    played,
    player,
    seat_at_table,
    sign_in,
)
from tests.support.tables import browser_guest, guest

pytestmark = pytest.mark.django_db


def codes(client, path="/players/Ada/", **query):
    return [entry.code for entry in client.get(path, query).context["entries"]]


def csv_rows(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_a_match_shows_its_result_score_opponents_and_replay(client, ada, bea):
    code = played(ada, bea, bots=["house"], winner=2)
    scores = load(code).game.scores

    page = client.get("/players/ADA/")

    [entry] = page.context["entries"]
    assert (entry.result, entry.score) == ("lost", scores[0])
    assert [(each.name, each.score) for each in entry.opponents] == [
        ("Moth", scores[1]),
        ("Bea", scores[2]),
    ]
    assert entry.rating == ada.rating.points == 1500 + entry.rating_change < 1500
    assert f'href="/replay/{code}"' in page.text
    assert 'href="/players/Bea/"' in page.text


def test_filters_and_wins_by_table_size(client, ada, bea):
    won = played(ada, bea)
    lost = played(ada, guest("ÉMILE (1)"), winner=1)
    shared = played(ada, bots=["house", "house"], winner=None)
    abandoned = services.abandon(seat_at_table(ada, bea)).match.code
    seat_at_table(ada, seats=2)

    assert codes(client) == [abandoned, shared, lost, won]
    assert codes(client, result="won") == [shared, won]
    assert codes(client, result="lost") == [lost]
    assert codes(client, rated="no") == [abandoned, lost]
    assert codes(client, result="unfinished") == [abandoned]
    assert codes(client, seats=3) == [shared]
    assert codes(client, opponent=" émile (") == [lost]
    assert codes(client, opponent="bea", result="won") == [won]
    assert codes(client, opponent="ada") == []
    totals = client.get("/players/Ada/").context["totals"]
    assert totals == ((3, 2), {2: (2, 1), 3: (1, 1), 4: (0, 0)})
    assert [row["code"] for row in csv_rows(client.get("/players/Ada/matches.csv?seats=3"))] == [
        shared
    ]


def test_a_wrong_filter_is_explained_and_a_wrong_page_is_forgiven(client, ada):
    store_results([[ada, "house"]])
    page = client.get("/players/Ada/", {"seats": "9", "page": "x", "opponent": "\0"})
    assert "9 is not one of the available choices" in page.text
    assert len(page.context["entries"]) == 1
    assert client.get("/players/nobody%00/").status_code == 404


def test_pages_hold_every_match_once_and_keep_the_filter(client, ada):
    store_results([[ada, "house"]] * 45)
    pages = [codes(client, page=number) for number in (1, 2, 3)]
    assert [code for page in pages for code in page] == [f"{n:05}" for n in reversed(range(45))]
    assert "?seats=2&amp;page=2#matches" in client.get("/players/Ada/?seats=2").text


@pytest.mark.parametrize("path", ["/players/Ada/", "/agents/robot/"])
def test_unlisted_matches_show_only_to_their_player(client, ada, bea, path):
    code = played(ada, agent_of(ada, "Robot"), listed=False)
    for page in (path, f"{path}matches.csv", f"{path}matches.json"):
        assert code in browser_of(ada).get(page).text
        assert code not in browser_of(bea).get(page).text
        assert code not in client.get(page).text
    assert client.get(path).context["totals"].overall.played == 0


def test_only_the_player_gets_their_private_panels(ada, bea):
    own, visited = (browser_of(user).get("/players/Ada/").text for user in (ada, bea))
    for fragment in ("/bidder/summary/", "/readability/"):
        assert (fragment in own, fragment in visited) == (True, False)
    assert ada.email not in visited


@pytest.mark.parametrize("name", ["=1+1", "+cmd", "-2", "@SUM(A1)", "\uff1d1", "007", "1/2"])
def test_a_name_stays_text_in_a_spreadsheet(client, ada, name):
    services.abandon(seat_at_table(ada, guest(name)))
    [row] = csv_rows(client.get("/players/Ada/matches.csv"))
    [match] = client.get("/players/Ada/matches.json").json()["matches"]
    assert (row["opponent_1_name"], match["opponents"][0]["name"]) == (f"'{name}", name)


def test_exports_keep_any_script_and_leave_numbers_as_numbers(client):
    owner = player('李 "a,b"')
    store_results([[owner, "house"]])
    owner.seats.update(score=-3)

    response = client.get(f"{owner.get_absolute_url()}matches.csv")

    [row] = csv_rows(response)
    assert (row["name"], row["score"], row["opponent_2_name"]) == (owner.username, "-3", "")
    assert row["replay"].endswith("/replay/00000")
    assert response["Content-Disposition"].startswith("attachment; filename*=utf-8''%E6%9D%8E")


def test_the_chart_runs_from_a_newcomers_rating_to_the_present_one(client, ada):
    store_results([[ada, "house"]] * 150)
    rebuild()
    [line] = client.get("/players/Ada/").context["chart"].series
    assert (line.points[0], line.points[-1]) == ((0, 1500), (150, ada.rating.points))
    assert len(line.points) == 101


def test_query_counts_do_not_grow_with_the_history(ada, bea):
    client, robot = browser_of(ada), agent_of(ada, "Robot")
    paths = ["/players/Ada/", "/agents/Robot/", "/leaderboard/", "/accounts/data.json"]
    paths += ["/players/Ada/matches.csv", "/players/Ada/matches.json"]

    def queries(path):
        with CaptureQueriesContext(connection) as captured:
            assert client.get(path).status_code == 200
        return len(captured)

    store_results([[ada, "house"], [robot, "house"]] * 10)
    rebuild()
    few = list(map(queries, paths))
    rivals = [agent_of(player(f"Owner {n}"), f"Rival {n}") for n in range(10)]
    store_results([[ada, bea, rival, rival.owner] for rival in rivals * 5] + [[robot, bea]] * 30)
    rebuild()
    assert list(map(queries, paths)) == few


@pytest.mark.parametrize("path", ["/players/Ada/?rated=yes&opponent=a", "/leaderboard/"])
def test_sqlite_reads_no_match_but_the_players_own(ada, path):
    store_results([[ada, "house"]])
    rebuild()
    with CaptureQueriesContext(connection) as captured:
        assert browser_of(ada).get(path).status_code == 200
    if connection.vendor == "sqlite":
        reads = [query["sql"] for query in captured if '"matches_seat"' in query["sql"]]
        steps = [row[3] for sql in reads for row in _plan(sql)]
        assert [step for step in steps if "SCAN" in step or "match_by_status" in step] == []


def _plan(sql):
    with connection.cursor() as cursor:
        return cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()


def test_a_history_ends_on_the_present_rating_and_an_abandoned_match_is_unrated(ada, bea):
    slow, abandoned = seat_at_table(ada, bea), seat_at_table(ada, bea)
    services.abandon(abandoned)
    played(ada, bea, winner=1)
    play_out(slow, ada, bea)
    browser = browser_of(ada)

    def exported(query=""):
        return browser.get(f"/players/Ada/matches.json{query}").json()["matches"]

    assert exported()[0]["rating"] == Rating.objects.get(user=ada).points
    assert [(row["code"], row["rated"]) for row in exported("?rated=no")] == [(abandoned, False)]


def test_a_history_links_to_no_suspended_player_or_their_agent(client, ada, bea):
    played(ada, bea), played(agent_of(ada, "Abacus"), bea)
    links = ['href="/players/Ada/"', 'href="/agents/Abacus/"']
    assert all(link in client.get("/players/Bea/").text for link in links)

    User.objects.filter(pk=ada.pk).update(is_active=False)

    page = client.get("/players/Bea/").text
    assert ("Abacus" in page, any(link in page for link in links)) == (True, False)


def test_a_seat_that_went_to_a_bot_is_not_carried_on_and_counts_until_abandoned(ada, bea):
    code, browser = seat_at_table(ada, bea), browser_of(ada)
    assert "Continue" in browser.get("/players/Ada/").text

    services.hand_to_bot(code, ada.seats.get().pk)
    for path in ("/", "/players/Ada/"):
        assert "Continue" not in browser.get(path).text
    claims = ["Rated", "still counts for you"]
    assert all(claim in browser.get(f"/m/{code}").text for claim in claims)

    services.abandon(code)
    for path in (f"/m/{code}", f"/replay/{code}", "/watch/"):
        page = browser.get(path, follow=True)
        assert (page.status_code, any(claim in page.text for claim in claims)) == (200, False)


def test_the_opponent_filter_finds_an_account_s_matches_as_a_guest(client, ada, bea):
    code = played(browser_guest(client, "Amber Fox"), bea)
    played(guest(), bea)
    sign_in(client, "Ada")

    for typed in ("ada", "amber"):
        found = client.get("/players/Bea/matches.json", {"opponent": typed}).json()["matches"]
        assert [row["code"] for row in found] == [code]
