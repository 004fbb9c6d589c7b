"""The guide's worked examples. Its general claims are checked in js/advice.test.js."""

import json
from dataclasses import asdict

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
