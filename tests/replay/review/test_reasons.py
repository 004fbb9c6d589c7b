"""Every fact in a reason is worked out again, from the solver and the rules themselves."""

import re
from collections import Counter
from html import unescape
from random import Random

import pytest
from django.template.loader import render_to_string
from django.utils.html import strip_tags
from numpy.random import default_rng

from bots import solve
from matches.game.grades import Options
from matches.game.playback import view_of
from matches.game.secrecy import round_state
from matches.game.strategies.master import styles
from matches.game.words import signed
from replay.review import sampled
from replay.review.exact import grade_of
from replay.review.lessons import percent
from replay.review.reasons import exact_reason
from tests.replay.support import random_game

VERBS = {
    (1, "takes"): "takes",
    (1, "leaves"): "does not take",
    (1, "collides"): "is cancelled, and an opponent takes",
    (1, "ties"): "is cancelled, and",
    (-1, "takes"): "takes",
    (-1, "leaves"): "avoids",
    (-1, "collides"): "is cancelled, and an opponent takes",
    (-1, "ties"): "is cancelled, and",
}


def played(game, seat, card, others):
    return game.play_round([*others[:seat], card, *others[seat:]])


def fate(after, seat):
    taker, bids = after.rounds[-1].taker, after.rounds[-1].bids
    if taker in (None, seat):
        return "ties" if taker is None else "takes"
    return "collides" if bids.count(bids[seat]) > 1 else "leaves"


def is_of_kind(reason, seat, after_worse, after_better):
    """Whether one way for the others to bid is among those that the reason speaks of."""
    if [fate(each, seat) for each in (after_worse, after_better)] != [
        reason[each]["fate"] for each in ("worse", "better")
    ]:
        return False
    scores_alike = (after_worse.scores, after_worse.pot) == (after_better.scores, after_better.pot)
    return scores_alike == (reason["kind"] == "keep")


def check_words(reason, **context):
    html = render_to_string("replay/coach.html#reason", {"reason": reason, **context})
    words, stake = " ".join(unescape(strip_tags(html)).split()), reason["stake"]
    for line in (reason["worse"], reason["better"]):
        does = (
            f"{VERBS[stake // abs(stake), line['fate']]} the {signed(stake)}"
            if stake
            else "changes"
        )
        chance = percent(line["chance"])
        says = rf"he {line['card']} {re.escape(does)}[^.]*\. Chance after that: {chance}"
        assert re.search(says, words), words
    assert (f"keep the {reason['worse']['card']}." in words) == (reason["kind"] == "keep")
    assert ("too high a price" in words) == (reason["kind"] == "overpaid")
    return words


def open_positions(seats, rounds, count, rng):
    while count:
        game = random_game(seats, rng.choice(rounds), rng)
        if max(game.scores) - min(game.scores) <= 8:
            count -= 1
            yield game, rng.randrange(seats)


def test_every_reason_at_two_seats_is_true():
    seen = Counter()
    for game, seat in open_positions(2, [7, 8, 8, 9, 9], 3_000, Random(1)):
        solution = solve(view_of(game, seat))
        if solution.value - min(solution.cards.values()) < 0.01:
            continue
        options = Options(game.hands[seat], grade_of(game, seat))
        for card in filter(options.is_mistake, options.hand):
            reason = exact_reason(game, seat, options, card, options.best)
            kind, cards = reason["kind"], (card, options.best)
            theirs = {
                bid: share
                for bid, share in solution.reply.items()
                if share > 1e-6
                and is_of_kind(reason, seat, *(played(game, seat, each, [bid]) for each in cards))
            }
            assert reason["their_cards"] == list(theirs)
            assert reason["share"] == pytest.approx(sum(theirs.values()), abs=1e-4)
            for line in (reason["worse"], reason["better"]):
                results = solution.results[line["card"]]
                total = sum(share * results[bid] for bid, share in theirs.items())
                assert line["chance"] * reason["share"] == pytest.approx(total, abs=1e-4)
            assert reason["better"]["chance"] - reason["worse"]["chance"] >= 0.005
            if kind == "overpaid":
                leads = [played(game, seat, each, [*theirs][:1]).scores for each in cards]
                assert card > options.best
                assert leads[0][seat] - leads[0][1 - seat] > leads[1][seat] - leads[1][1 - seat]
            course = kind, game.stake > 0, reason["worse"]["fate"], reason["better"]["fate"]
            if (times := seen[course]) < 3:
                words, is_sure = check_words(reason, options=options), solution.value > 1 - 1e-6
                assert ("perfect opponent" in words) != is_sure
                assert ("always" in words) == (reason["share"] == 1 and not is_sure)
            seen[course] = times + 1
    assert {course[0] for course in seen} == {"keep", "overpaid", "outcome"}
    assert seen.total() > 1_000


def test_the_reply_is_itself_perfect_and_is_what_costs_are_measured_against():
    for game, seat in open_positions(2, [7, 8, 9], 100, Random(2)):
        solution = solve(view_of(game, seat))
        for card, results in solution.results.items():
            chance = sum(share * results[bid] for bid, share in solution.reply.items())
            assert chance == pytest.approx(solution.cards[card], abs=1e-6)
            assert chance <= solution.value + 1e-5


def test_every_mistake_at_a_larger_table_has_a_reason_that_its_endings_bear_out(monkeypatch):
    monkeypatch.setattr(sampled, "ENDINGS", 300)
    rng, seen = Random(3), Counter()
    for seats in (3, 4):
        for game, seat in open_positions(seats, [7, 8, 9], 60, rng):
            sample = sampled.Sample(game, seat, default_rng(1))
            options = Options(game.hands[seat], sample.grade)
            assert not any(sample.reason_against(card, seat) for card in options.good)
            for card in filter(options.is_mistake, options.hand):
                reason = sample.reason_against(card, seat)
                check_against_endings(reason, sample.endings, game, seat)
                players = [{"number": each, "name": f"Seat {each}"} for each in range(seats)]
                words = check_words(reason, players=players)
                assert ("also bids" in words) == (reason["kind"] == "collision")
                if collision := reason.get("collision"):
                    assert f"Seat {collision['seat']} also bids the {card} here" in words
                    assert collision["seat"] != seat
                    expected = predicted(game, collision["seat"])[card]
                    assert collision["share"] == pytest.approx(expected, abs=0.12)
                seen[reason["kind"]] += 1
    assert seen.keys() == {"keep", "overpaid", "collision", "other_taker", "outcome"}


def check_against_endings(reason, endings, game, seat):
    cards = reason["worse"]["card"], reason["better"]["card"]
    lines = [game.hands[seat].index(card) for card in cards]
    among = [
        ending
        for ending in range(sampled.ENDINGS)
        for bids in [endings.opening_bids[:, lines, ending].T.tolist()]
        if is_of_kind(reason, seat, *map(game.play_round, bids))
    ]
    assert reason["share"] == pytest.approx(len(among) / sampled.ENDINGS)
    for line, said in zip(lines, (reason["worse"], reason["better"]), strict=True):
        scores = endings.scores[:, line, among]
        wins = (scores[seat] == scores.max(axis=0)).sum()
        assert said["chance"] == pytest.approx((wins + 0.5) / (len(among) + 1), abs=1e-4)
    assert reason["worse"]["chance"] < reason["better"]["chance"]


def predicted(game, seat):
    """How often a seat bids each card, by its style so far, with no sampling."""
    belief = styles.belief_about([round_state(each) for each in game.rounds], seat)
    rivals = game.hands[:seat] + game.hands[seat + 1 :]
    chances = styles.bid_chances(game.stake, game.hands[seat], game.deck[game.round :], rivals)
    return dict(zip(game.hands[seat], belief @ chances, strict=True))
