import gzip
import json
from datetime import date, timedelta

import pytest

from replay.puzzles import build, daily
from replay.puzzles.daily import DAYS, FIRST_DAY, LEVELS, puzzle_for
from replay.puzzles.display import answer_to

# The hands and the stakes, as release 1.1.0 set them.
SERVED = {
    "2026-12-25": [
        ((3, 5, 7), -1),
        ((1, 2, 5, 6), -1),
        ((2, 3, 10, 11), 5),
        ((1, 3, 6, 7, 8), -2),
        ((2, 4, 5, 8, 9, 10), 2),
    ],
    "2026-12-29": [
        ((1, 5, 6), -1),
        ((2, 3, 8, 10), -3),
        ((7, 8, 10, 11), 9),
        ((1, 5, 9, 10, 11), 8),
        ((3, 6, 7, 8, 9, 11), 2),
    ],
    "2026-12-30": [
        ((1, 5, 8), 1),
        ((2, 4, 5, 6), 6),
        ((2, 5, 6, 9), -2),
        ((2, 3, 4, 5, 7), -2),
        ((3, 4, 5, 8, 10, 11), 8),
    ],
}


@pytest.mark.parametrize("day", SERVED)
def test_a_day_keeps_the_positions_that_were_served_before_there_was_a_book(day):
    games = [puzzle_for(date.fromisoformat(day), number).game for number in daily.NUMBERS]
    assert [(game.hands[0], game.stake) for game in games] == SERVED[day]


def test_the_book_is_what_the_command_finds():
    day = date(2026, 12, 26)
    for number, entry in enumerate(json.loads(build.line_for(day)), 1):
        game, grade, _ = puzzle_for(day, number)
        assert [[*each.bids] for each in game.rounds] == entry["bids"]
        assert grade["cards"] == pytest.approx(entry["grade"]["cards"], abs=1e-4)


def test_in_every_puzzle_a_few_cards_are_right_and_each_card_has_its_reason():
    for day in (FIRST_DAY + timedelta(number) for number in range(DAYS)):
        for number, level in enumerate(LEVELS, 1):
            puzzle = puzzle_for(day, number)
            assert build.suits(puzzle, level)
            for card in puzzle.options.hand:
                reason = answer_to(puzzle, card).reason
                assert card in (reason["worse"]["card"], reason["better"]["card"])
                assert reason["better"]["chance"] - reason["worse"]["chance"] >= 0.01


def test_the_book_repeats_so_that_every_date_has_puzzles():
    first = puzzle_for(FIRST_DAY, 1)
    assert first != puzzle_for(FIRST_DAY + timedelta(1), 1)
    assert [puzzle_for(FIRST_DAY + timedelta(n * DAYS), 1) for n in (-1, 1)] == [first] * 2
    assert puzzle_for(date.min, 5) != puzzle_for(date.max, 5)


def test_a_build_that_was_stopped_goes_on_from_the_last_whole_day(tmp_path):
    book, asked = tmp_path / "book.gz", []
    book.with_suffix(".part").write_text("2026-12-01\n2026-1")

    build.write_book(book, 3, lambda day: asked.append(day.day) or f"{day}\n")

    assert asked == [2, 3]
    assert gzip.decompress(book.read_bytes()) == b"2026-12-01\n2026-12-02\n2026-12-03\n"
    assert list(tmp_path.iterdir()) == [book]
