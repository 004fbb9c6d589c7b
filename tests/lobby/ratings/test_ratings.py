from concurrent.futures import ThreadPoolExecutor
from io import StringIO
from threading import Barrier

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction
from django.utils import timezone
from openskill.models import BradleyTerryFull

from lobby.accounts import lifecycle
from lobby.ratings import live, rebuild
from lobby.ratings.models import Rating, RatingChange
from lobby.ratings.skill import STRONGEST
from matches import services
from matches.models import Seat
from matches.records.snapshot import load
from tests.support.accounts import agent_of, play_out, played, player, seat_at_table
from tests.support.tables import account, guest

pytestmark = pytest.mark.django_db


def rating(**holder):
    return Rating.objects.get(**holder)


def everything():
    return list(Rating.objects.order_by("pk").values()), list(
        RatingChange.objects.order_by("pk").values()
    )


def newcomers_after(places):
    model = BradleyTerryFull()
    return [team[0] for team in model.rate([[model.rating()] for _ in places], ranks=list(places))]


def spoil_and_rebuild():
    Rating.objects.update(mu=0, sigma=1, matches=99)
    RatingChange.objects.update(mu=0, mu_before=0, number=99)
    rebuild.rebuild()


def test_people_and_agents_are_rated_as_openskill_says(ada, bea):
    robot, cy = agent_of(bea, "Robot"), player("Cy")
    code = played(ada, robot, cy)

    rated = [rating(user=ada), rating(agent=robot), rating(user=cy)]
    expected = newcomers_after(load(code).game.places)
    assert [(each.mu, each.sigma) for each in rated] == [(each.mu, each.sigma) for each in expected]
    assert rated[0].points > 1500 > rated[1].points == rated[2].points
    assert Rating.objects.count() == 3


def test_a_shared_win_is_a_tie(ada, bea):
    played(ada, bea, winner=None)
    assert [(each.points, each.matches) for each in Rating.objects.all()] == [(1500, 1)] * 2


def test_bots_of_one_strategy_count_one_match_and_keep_their_rating(ada):
    played(ada, bots=["master", "master"], winner=1)
    hard = rating(strategy="master")
    assert (hard.points, hard.matches) == (STRONGEST, 1)


def test_a_result_counts_once(ada, bea):
    snapshot = load(played(ada, bea))
    before = everything()
    services.place_bid(
        snapshot.match.code, account(bea).identity, 11, snapshot.game.rounds[-1].bids[1]
    )
    with pytest.raises(IntegrityError), transaction.atomic():
        live.rate_match(snapshot)
    assert everything() == before


def test_unrated_and_abandoned_matches_rate_nobody(ada, bea, django_assert_num_queries):
    played(ada, agent_of(ada, "Own"))
    played(ada, bea, turn_ms=15_000)
    services.abandon(played(ada, bea, rounds=1))
    with_a_guest = load(played(ada, guest()))
    with django_assert_num_queries(0):
        live.rate_match(with_a_guest)
    rebuild.rebuild()
    assert everything() == ([], [])


def test_leaving_still_counts(ada, bea):
    code = seat_at_table(ada, bea)
    services.leave(code, account(ada).identity)
    while not services.play_turn_now(code).match.is_over:
        pass
    assert rating(user=ada).matches == 1


def test_a_seat_handed_to_a_bot_is_rated_for_its_sitter(ada, bea):
    code = seat_at_table(ada, bea)
    services.hand_to_bot(code, Seat.objects.get(user=ada).pk)
    play_out(code, bea)
    assert sorted(map(str, Rating.objects.all())) == ["Ada", "Bea"]
    assert rating(user=ada).points > 1500


def test_an_opponent_deleted_in_mid_match_is_taken_for_a_newcomer(ada, bea):
    code = seat_at_table(ada, bea)
    services.hand_to_bot(code, Seat.objects.get(user=bea).pk)
    lifecycle.delete_account(bea)
    play_out(code, ada)

    assert [each.mu for each in Rating.objects.all()] == [newcomers_after([1, 2])[0].mu]
    assert rebuild.rebuild() == (1, 0, 0)


def test_the_command_rebuilds_every_rating_from_the_matches_alone(ada, bea):
    played(ada, bots=["house", "house", "random"], winner=1)
    played(ada, bea)
    played(agent_of(ada, "Robot"), bea, bots=["house"], winner=None)
    before = {str(each): (each.mu, each.sigma, each.matches) for each in Rating.objects.all()}
    Rating.objects.all().delete()

    call_command("rebuild_ratings", stdout=(output := StringIO()))

    assert {
        str(each): (each.mu, each.sigma, each.matches) for each in Rating.objects.all()
    } == before
    assert output.getvalue() == "Rated matches: 3. Ratings corrected: 5. Seats corrected: 9.\n"


def test_a_rebuild_changes_nobodys_rating_after_an_account_is_deleted(ada, bea):
    played(bea, bots=["house"])
    played(ada, bea)
    lifecycle.delete_account(bea)
    before = everything()
    spoil_and_rebuild()
    assert everything() == before


def test_a_rebuild_keeps_the_live_order_when_the_clock_disagrees(ada, bea, time_machine):
    played(ada, bea)
    time_machine.move_to(timezone.now().timestamp() - 60)
    played(ada, bea, winner=1)
    before = everything()
    spoil_and_rebuild()
    assert everything() == before


def test_a_rebuild_takes_in_a_match_that_ends_while_it_runs(ada, bea, monkeypatch):
    played(ada, bea)
    add = rebuild.Recount.add

    def add_and_then_play(recount, matches):
        add(recount, matches)
        monkeypatch.undo()
        played(ada, bots=["house"])

    monkeypatch.setattr(rebuild.Recount, "add", add_and_then_play)
    assert rebuild.rebuild() == (2, 0, 0)


@pytest.mark.django_db(transaction=True)
def test_matches_that_end_at_once_are_all_counted_and_rebuild_exactly():
    people = [player(name) for name in "abc"]
    pairs = [(one, other) for one in people for other in people if one != other]
    codes = [played(*pair, rounds=10) for pair in pairs]
    together = Barrier(len(codes))

    def finish(code, pair):
        try:
            for user, [card] in zip(pair, load(code).game.hands, strict=True):
                together.wait(30)
                services.place_bid(code, account(user).identity, 11, card)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(codes)) as pool:
        list(pool.map(finish, codes, pairs))

    assert [each.matches for each in Rating.objects.all()] == [4, 4, 4]
    assert rebuild.rebuild() == (6, 0, 0)
