"""A player's own latest matches, and how well they bid in them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Count, QuerySet
from django.utils.translation import gettext

from matches.display.charts import Axis, LineChart, Series
from matches.game.grades import Habit, habits_in
from matches.game.playback import Playback
from matches.game.rules import CARDS
from matches.models import Match, Seat
from matches.records.snapshot import Snapshot, load_all
from replay.models import Analysis
from replay.review import analyses
from replay.review.habits import Choice
from replay.review.lessons import percent
from replay.review.scorecard import Scorecard, scorecard_of

WINDOW = 200
GRADED_WINDOW = 30


class GradedMatches(NamedTuple):
    scorecards: dict[str, Scorecard]
    """By the match's code, oldest first."""
    waiting: int
    """How many more have yet to be analysed."""


def choices_by_match(user_id: int) -> list[list[Choice]]:
    """For each of the latest `WINDOW` ended matches, oldest first."""
    return [_own_choices(*each) for each in _with_snapshots(list(_ended_seats(user_id)[:WINDOW]))]


def graded_matches(user_id: int) -> GradedMatches:
    """The latest two-seat matches. It asks for those that lack an analysis, newest first."""
    ended = _ended_seats(user_id).filter(match__round__gt=1)
    seats = list(ended.alias(size=Count("match__seats")).filter(size=2)[:GRADED_WINDOW])
    stored = Analysis.objects.in_bulk([seat.match_id for seat in seats])
    scorecards = {}
    for snapshot, seat in _with_snapshots(seats):
        if analysis := stored.get(seat.match_id):
            games = Playback(snapshot.state(None)).games
            scorecard = scorecard_of(games, analysis.estimates, seat.number, seat.bot_from_round)
            scorecards[snapshot.match.code] = scorecard
    waiting = [seat.match.code for seat in seats if seat.match_id not in stored]
    analyses.ask_later(f"account {user_id}", waiting)
    return GradedMatches(scorecards, len(waiting))


def _ended_seats(user_id: int) -> QuerySet[Seat]:
    ended = Seat.objects.filter(user=user_id, match__ended_at__isnull=False, match__round__gt=0)
    return ended.select_related("match").order_by("-match__ended_at", "-pk")


def _with_snapshots(newest_first: Sequence[Seat]) -> list[tuple[Snapshot, Seat]]:
    """Oldest first."""
    found = load_all(Match.objects.filter(pk__in=[seat.match_id for seat in newest_first]))
    return [(found[seat.match.code], seat) for seat in reversed(newest_first)]


def _own_choices(snapshot: Snapshot, seat: Seat) -> list[Choice]:
    """Without the bids of the clock, or of a bot that took the seat over."""
    hand, choices = CARDS, []
    for resolved in snapshot.state(None)["rounds"]:
        if seat.bot_from_round and resolved["round"] >= seat.bot_from_round:
            break
        card = resolved["bids"][seat.number]
        if seat.number not in resolved["auto"]:
            choices.append(Choice(resolved["stake"], hand, card))
        hand = tuple(held for held in hand if held != card)
    return choices


class Progress:
    def __init__(self, scorecards: Sequence[Scorecard]) -> None:
        """Oldest first."""
        self.scorecards = [scorecard for scorecard in scorecards if scorecard.counted]
        self._accuracies = [scorecard.accuracy or 0 for scorecard in self.scorecards]

    @property
    def accuracy(self) -> float:
        """Over all their rounds, so that a match which was soon settled weighs little."""
        good = sum(scorecard.good for scorecard in self.scorecards)
        return good / sum(scorecard.counted for scorecard in self.scorecards)

    @property
    def costliest_habit(self) -> Habit | None:
        habits = habits_in(choice for each in self.scorecards for choice in each.choices)
        return max(habits, key=lambda habit: sum(habit.costs), default=None)

    def chart(self) -> LineChart:
        shares = self._accuracies
        return LineChart(
            title=gettext("Accuracy in each match"),
            summary=gettext("From %(first)s in the oldest match to %(last)s in the latest.")
            % {"first": percent(shares[0]), "last": percent(shares[-1])},
            x=Axis.covering(gettext("Match"), (1, len(shares))),
            y=Axis(gettext("Accuracy"), (0, 0.25, 0.5, 0.75, 1), percent),
            series=[Series(gettext("Accuracy"), list(enumerate(shares, 1)))],
        )
