"""The review of a match that is over, told from one seat: its story, its lessons and two charts."""

from collections.abc import Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from django.utils.translation import gettext

from matches.display.charts import Axis, LineChart, Mark, Series
from matches.display.pieces import Player
from matches.display.words import isolated
from matches.game.rules import ROUNDS
from replay.display import Replay, ReplaySlide
from replay.review.estimates import Estimates, chances_in
from replay.review.hindsight import ReviewedBid, SeatReview, look_back
from replay.review.lessons import Lesson, Part, parts_of, percent
from replay.review.reasons import Reason, exact_reason
from replay.review.scorecard import GradedBid, Scorecard, scorecard_of

MOST_MISTAKES_TOLD = 3
CLEAR_COST = 0.05


class TurningPoint(NamedTuple):
    slide: ReplaySlide
    player: Player
    before: float
    after: float

    @property
    def words(self) -> str:
        words = gettext("In round %(round)s, %(name)s’s chance went from %(before)s to %(after)s.")
        return words % {
            "round": self.slide.number,
            "name": isolated(self.player.name),
            "before": percent(self.before),
            "after": percent(self.after),
        }


class Review:
    """`estimates` is None until they have been worked out. `is_own` if the reader had the seat."""

    def __init__(
        self, replay: Replay, estimates: Estimates | None, seat: int = 0, is_own: bool = False
    ) -> None:
        self._replay = replay
        self._estimates = estimates
        self._chances = chances_in(estimates) if estimates else []
        self.players = replay.table.players
        self.player = self.players[seat]
        self.is_own = is_own
        self.is_exact = len(self.players) == 2
        self.is_complete = estimates is not None

    @cached_property
    def scorecard(self) -> Scorecard:
        if self._estimates is None:
            return Scorecard([])
        handover = self._replay.handovers.get(self.player.number)
        games, bot_from = self._replay.playback.games, handover.from_round if handover else None
        return scorecard_of(games, self._estimates, self.player.number, bot_from)

    @cached_property
    def lessons(self) -> list[Lesson]:
        return [
            self._lesson(reviewed, graded) if graded else Lesson(reviewed)
            for reviewed, graded in zip_longest(self.seat.bids, self.scorecard.bids)
        ]

    @property
    def costliest(self) -> list[Lesson]:
        return [self.lessons[bid.round - 1] for bid in self.scorecard.mistakes[:MOST_MISTAKES_TOLD]]

    @property
    def costliest_of_all(self) -> Lesson | None:
        """Once a match is as good as lost, no bid costs much chance, and points say more."""
        worst = next(iter(self.costliest), None)
        if worst and worst.graded and worst.graded.cost >= CLEAR_COST:
            return worst
        wasteful = max(self.scorecard.bids, key=lambda bid: bid.waste)
        return self.lessons[wasteful.round - 1] if wasteful.waste else worst

    @property
    def parts(self) -> list[Part]:
        return parts_of(self.scorecard.bids, self._chances[0][0])

    def score_chart(self) -> LineChart:
        scores = [game.scores for game in self._replay.playback.games]
        return LineChart(
            title=gettext("Scores"),
            summary=gettext("Each player’s score after each round."),
            x=_rounds_axis(),
            y=Axis.covering(gettext("Score"), (score for row in scores for score in row)),
            series=self._series(scores),
        )

    def chance_chart(self) -> LineChart:
        turn = self.turning_point
        # Translators: the round that changed the match most.
        label = gettext("Turning point")
        # Translators: in a review, "chance" is the chance of winning the match.
        exact, estimated = gettext("Chance with perfect play"), gettext("Estimated chance")
        return LineChart(
            title=exact if self.is_exact else estimated,
            summary=gettext("Each player’s chance after each round."),
            x=_rounds_axis(),
            y=Axis(gettext("Chance"), (0, 0.25, 0.5, 0.75, 1), percent),
            series=self._series(self._chances),
            mark=Mark(turn.slide.number, turn.after, label) if turn else None,
        )

    @cached_property
    def turning_point(self) -> TurningPoint | None:
        """The round that did most for this seat if it won, and most against it if it did not.

        There is none if no round moved its chance that way by enough to show.
        """
        own = [row[self.player.number] for row in self._chances]
        turns = (
            TurningPoint(slide, self.player, own[slide.number - 1], own[slide.number])
            for slide in self._replay.slides
        )
        way = 1 if self.player.is_winner else -1
        turn = max(turns, key=lambda turn: way * (turn.after - turn.before))
        shows = way * (turn.after - turn.before) > 0 and percent(turn.before) != percent(turn.after)
        return turn if shows else None

    @cached_property
    def seat(self) -> SeatReview:
        number = self.player.number
        facts = zip(
            self._replay.slides, look_back(self._replay.playback.games, number), strict=True
        )
        bids = [ReviewedBid(slide, slide.reveal.bids[number], fact) for slide, fact in facts]
        return SeatReview(self.player, bids)

    def _lesson(self, reviewed: ReviewedBid, graded: GradedBid) -> Lesson:
        rows = self._chances[graded.round - 1 : graded.round + 1]
        before, after = (row[self.player.number] for row in rows)
        reason = self._reason(graded) if graded.is_mistake else None
        return Lesson(reviewed, graded, reason, before, after)

    def _reason(self, mistake: GradedBid) -> Reason | None:
        assert self._estimates
        seat, played, options = self.player.number, mistake.round - 1, mistake.options
        if not self.is_exact:
            return self._estimates["reasons"][played][seat]
        game = self._replay.playback.games[played]
        return exact_reason(game, seat, options, mistake.card, options.best)

    def _series(self, rows: Sequence[Sequence[float]]) -> list[Series]:
        return [
            Series(player.name, [(played, row[player.number]) for played, row in enumerate(rows)])
            for player in self.players
        ]


def _rounds_axis() -> Axis:
    return Axis(gettext("Round"), range(ROUNDS + 1))
