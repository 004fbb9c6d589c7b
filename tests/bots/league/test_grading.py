from pathlib import Path

from bots.league.entrants import Bot, Entrant, Terms
from bots.league.grading import graded_bids
from bots.league.records import LostGame, Performance
from bots.league.referee import Side
from bots.league.report import write_page
from bots.league.results import Results
from bots.league.season import Lesson, Season
from matches.game.rules import Game
from tests.replay.support import WASTED_BIDS, WASTED_DECK


def test_a_page_quotes_no_chance_for_a_sure_win_that_was_given_up(tmp_path):
    game, record = Game.deal(2, WASTED_DECK).play_rounds(WASTED_BIDS), Performance()
    record.count(game, seat=0, block=0)
    ada = Entrant("ada", Bot(tmp_path, Path("ada.py"), Path(), {}))
    season = Season(Terms(seed=1, games=2), {"ada": Side(ada)})
    season.add_meeting("ada", "house", record)
    season.lessons["ada"].append(Lesson("house", LostGame(0, game), graded_bids(game, 0)))

    write_page(Results(season, {}), "ada", tmp_path / "ada.html")

    page = (tmp_path / "ada.html").read_text(encoding="utf-8")
    assert "Playing 11 gave up a sure win. Better: <strong>" in page
    assert "from 100%" not in page
