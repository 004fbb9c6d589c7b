"""The guide's worked examples. Its general claims are checked in js/advice.test.js."""

import json
from dataclasses import asdict

import pytest

from bidder import guide
from tests.bidder.support import node

SOLVE = """
import { Solver } from "./static/js/bidder/solver.js";

const chances = JSON.parse(process.argv[1]).map(({ lots, position: at }) =>
  new Solver(lots).chancesByBid({
    ...at, computerPurse: at.computer_purse, computerTotal: at.computer_total
  }),
);
console.log(JSON.stringify(chances));
"""

SOLVE_MIX = """
import { Equilibrium } from "./static/js/bidder/equilibrium.js";

const { lots, position: at } = JSON.parse(process.argv[1]);
const equilibrium = new Equilibrium(lots, 20);
const side = [at.lot, at.purse, at.computer_purse, at.total - at.computer_total];
console.log(JSON.stringify([equilibrium.value(...side), equilibrium.payoffs(...side)]));
"""


def test_the_example_of_mixing_says_what_the_solver_says():
    guess = guide.MIXING
    solved = node("--input-type=module", "--eval", SOLVE_MIX, json.dumps(asdict(guess)))
    value, payoffs = json.loads(solved)
    tossed = [(a + b) / 2 for a, b in zip(payoffs[guess.low], payoffs[guess.high], strict=True)]

    assert [value, min(tossed)] == pytest.approx([guess.mixed_score / 100] * 2)
    for bid in (guess.low, guess.high):
        assert payoffs[bid][bid] == guess.known_score / 100
        assert set(payoffs[bid][bid + 1 :]) == {1}


def test_every_example_says_what_the_solver_says():
    tips = guide.ADVICE + guide.MISTAKES
    assert all(tip.examples for tip in tips)
    examples = [example for tip in tips for example in tip.examples]
    given = json.dumps([asdict(example) for example in examples])
    solved = json.loads(node("--input-type=module", "--eval", SOLVE, given))

    for example, chances in zip(examples, solved, strict=True):
        assert chances[example.best.bid] == max(chances) > chances[example.poor.bid], example
        for choice in (example.best, example.poor):
            assert round(chances[choice.bid] * 100) == choice.percent, example
