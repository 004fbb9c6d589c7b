"""A test's result, as it is kept and as the page reads it."""

from collections import Counter
from functools import cached_property
from typing import Literal, NamedTuple

from django.utils.translation import gettext

from bots.hosting.mistakes import Mistake
from bots.hosting.trial import Trial, players_in
from bots.league.grading import GradedBid
from bots.league.records import Performance, StakeRow
from bots.league.standings import are_told_apart, score_interval
from lobby.workshop.models import Report, Version
from matches.display.slides import Slide, slide_of
from matches.game.playback import Playback
from matches.game.rules import ROUNDS, Game
from matches.game.secrecy import state_for
from matches.game.table import offline_table
from matches.runtime.database import lock_name, writes


@writes
def keep(version: Version, trial: Trial) -> Report:
    record, lost = trial.record, next(iter(trial.record.lost_games), None)
    is_ahead = score_interval(record, len(record.block_games))[0] > 0.5
    report = Report(
        version=version,
        against=trial.against,
        won=record.won,
        drawn=record.drawn,
        lost=record.lost,
        faults=record.faults,
        details={
            "blocks": [[n, record.block_halves[b]] for b, n in record.block_games.items()],
            "stakes": record.stakes(),
            "printed": record.printed,
            "fault": trial.first_fault,
            "has_given_up": trial.has_given_up,
            "lost": lost and [lost.seat, lost.game.deck, [r.bids for r in lost.game.rounds]],
        },
    )
    report.has_beaten = is_ahead and report.is_its_own
    lock_name(f"reports of {version.pk}")
    version.reports.filter(against=trial.against).delete()
    report.save()
    return report


class Comparison(NamedTuple):
    verdict: Literal["better", "worse", "unclear"]
    earlier: Report


class Reading:
    def __init__(self, report: Report) -> None:
        self.report, self.details = report, report.details

    @property
    def mistake(self) -> Mistake | None:
        return Mistake(*fault) if (fault := self.details["fault"]) else None

    @property
    def moves(self) -> int:
        return self.report.games * ROUNDS

    @property
    def is_all_random(self) -> bool:
        return self.report.faults == self.moves

    @cached_property
    def stakes(self) -> list[StakeRow]:
        return [StakeRow(*row) for row in self.details["stakes"]]

    @property
    def worst_stake(self) -> StakeRow | None:
        worst = min(self.stakes, key=lambda row: row.net)
        return worst if round(worst.net, 1) < 0 else None

    @property
    def reach(self) -> float:
        return max(abs(row.net) for row in self.stakes) or 1

    @cached_property
    def comparison(self) -> Comparison | None:
        """With the latest other working source that its author tested against the same opponent."""
        report, version = self.report, self.report.version
        theirs = Report.objects.filter(
            version__in=Version.objects.filter(version.identity.lookup()),
            against=report.against,
            made_at__lte=report.made_at,
        )
        others = theirs.exclude(version__source=version.source).order_by("-made_at", "-pk")
        earlier = next((each for each in others.defer("details") if each.is_its_own), None)
        if earlier is None or earlier.games != report.games or not report.is_its_own:
            return None
        now, before = _performance(report), _performance(earlier)
        if not are_told_apart(now, before):
            return Comparison("unclear", earlier)
        return Comparison("better" if now.score > before.score else "worse", earlier)

    @cached_property
    def lost_game(self) -> tuple[Game, int]:
        seat, deck, rounds = self.details["lost"]
        return Game.deal(2, deck).play_rounds(rounds), seat

    def slides(self, graded: list[GradedBid]) -> list[tuple[Slide, int, GradedBid]]:
        """Of the lost game: each round, with the bot's card and what that cost."""
        game, seat = self.lost_game
        players = players_in(self.report.against, seat, gettext("Your bot"))
        playback = Playback(state_for(offline_table(game, players), None))
        return [
            (slide_of(playback, resolved.number), resolved.bids[seat], bid)
            for resolved, bid in zip(game.rounds, graded, strict=True)
        ]


def _performance(report: Report) -> Performance:
    games, halves = (
        Counter(dict(enumerate(each))) for each in zip(*report.details["blocks"], strict=True)
    )
    return Performance(
        report.won, report.drawn, report.lost, block_games=games, block_halves=halves
    )
