import argparse
from collections.abc import Iterable
from random import Random
from statistics import fmean, median, pstdev

from benchmarks.strategies import exploiters, luck, speed
from benchmarks.strategies.held_out import HELD_OUT
from benchmarks.strategies.practice import PRACTICE, newcomer
from bots.balance import contestant
from matches.game.rules import MAX_SEATS, MIN_SEATS
from matches.game.simulation import Contestant, interval, play_games
from matches.game.table import Player


def built_in(games: int, seed: int) -> None:
    """The master's outright wins against the other house strategies"""
    for names in (["random"], ["rank-match"], ["counter"], ["house"], ["house"] * 2, ["house"] * 3):
        tally = play_games([contestant(name) for name in ("master", *names)], range(games), seed)
        show(", ".join(names), tally.sole_wins[0], games)


def practice(games: int, seed: int) -> None:
    """The master's outright wins against other strategies that it was tuned on"""
    meet_each(PRACTICE, games, seed)


def held_out(games: int, seed: int) -> None:
    """The master's outright wins against strategies that it was not tuned on"""
    meet_each(HELD_OUT, games, seed)


def exploited(games: int, seed: int) -> None:
    """The master's wins plus half its draws against exploiters; then the same, less its luck"""
    learner = exploiters.Learner()
    learner.practise(games, Random(f"practice {seed}"))
    opponents: dict[str, exploiters.Choose] = {
        "best reply": exploiters.best_reply,
        "deeper reply": exploiters.deeper_reply,
        "in character": exploiters.in_character,
        "rank-match for 2 rounds": exploiters.baiter("rank-match", 2),
        "house for 4 rounds": exploiters.baiter("house", 4),
        "learner": learner,
    }
    for name, choose in opponents.items():
        results = [luck.play(choose, Random(f"{seed} {game}")) for game in range(games)]
        skill = [result.score - result.luck for result in results]
        margin = 1.96 * pstdev(skill) / games**0.5
        less_luck = f"  {fmean(skill):6.1%} ± {100 * margin:.1f}"
        show(name, sum(result.score for result in results), games, less_luck)


def beatable(games: int, seed: int) -> None:
    """Outright wins when a newcomer's first plan meets house"""
    tally = play_games([visitor(newcomer), contestant("house")], range(games), seed)
    for name, wins in zip(("newcomer", "house"), tally.sole_wins, strict=True):
        show(name, wins, games)


def timing(games: int, seed: int) -> None:
    """CPU time on one core"""
    for seats in range(MIN_SEATS, MAX_SEATS + 1):
        times = [1000 * each for each in speed.move_times(seats, max(1, games // 10), seed)]
        print(f"  master, {seats} seats: median {median(times):.1f} ms, worst {max(times):.1f} ms")
    print(f"  random games: {speed.random_games_a_second(10 * games, seed):,.0f} a second")
    if peer := speed.open_spiel_games_a_second(10 * games, seed):
        print(f"  OpenSpiel's Goofspiel: {peer:,.0f} a second")


def meet_each(opponents: Iterable[exploiters.Choose], games: int, seed: int) -> None:
    for choose in opponents:
        tally = play_games([contestant("master"), visitor(choose)], range(games), seed)
        show(choose.__name__, tally.sole_wins[0], games)


def visitor(choose: exploiters.Choose) -> Contestant:
    return Contestant(Player("visitor", "agent"), choose)


def show(name: str, score: float, games: int, note: str = "") -> None:
    low, high = interval(score, games)
    print(f"  {name:24} {score / games:6.1%}  ({low:.1%} to {high:.1%}){note}", flush=True)


def main() -> None:
    in_order = built_in, practice, held_out, exploited, beatable, timing
    parts = {part.__name__: part for part in in_order}
    parser = argparse.ArgumentParser("python -m benchmarks.strategies")
    parser.add_argument("--only", choices=parts, help="run one part")
    parser.add_argument("--games", type=int, default=1000, help="games a row (1,000)")
    parser.add_argument("--seed", type=int, default=2026)
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be 1 or more")
    for name, part in parts.items():
        if options.only in (None, name):
            print(part.__doc__)
            part(options.games, options.seed)


if __name__ == "__main__":
    main()
