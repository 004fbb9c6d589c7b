import pytest
from django.core.management import CommandError, call_command

from matches import services
from matches.models import Event, Match, Move, Seat
from tests.support.tables import guest, play_out, table

pytestmark = pytest.mark.django_db

ada, bo = guest(), guest()


def test_matches_at_every_stage_agree_with_their_moves(capsys):
    table(ada, seats=2)
    services.leave(table(ada, seats=2), ada.identity)
    services.place_bid(table(ada, bo), ada.identity, 1, 1)
    services.abandon(play_out(table(ada, bo), ada, bo, rounds=4).match.code)
    play_out(table(ada, bo), ada, bo)

    call_command("check_matches")

    assert "Matches checked: 5. All agree" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tamper", "report"),
    [
        (lambda: Seat.objects.filter(number=1).update(score=99), "score and place of seat 1"),
        (lambda: Move.objects.filter(round=5, seat__number=0).delete(), "cannot be replayed"),
        (lambda: Move.objects.filter(round=11).delete(), "finished: stored True"),
        (lambda: Move.objects.filter(round=2).update(auto=True), "round 2 in the log"),
        (lambda: Match.objects.update(salt="other"), "commitment"),
        (lambda: Event.objects.filter(seq=1).delete(), "number of events"),
    ],
)
def test_a_difference_is_reported_with_its_match(capsys, tamper, report):
    code = play_out(table(ada, bo), ada, bo).match.code
    tamper()

    with pytest.raises(CommandError, match="1 of 1"):
        call_command("check_matches")

    assert any(
        line.startswith(code) and report in line for line in capsys.readouterr().out.splitlines()
    )
