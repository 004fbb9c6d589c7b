import json

import pytest

from bidder import rules
from tests.bidder.support import each, node, position_from


def replay(sale):
    return rules.replay(rules.SIZES[sale["size"]], sale["lots"], sale["bids"], sale["computerBids"])


@each("odds")
def test_the_computers_odds(vector):
    odds = rules.computer_odds(vector["lots"], position_from(vector["position"]))
    percents = {str(bid): round(float(chance) * 100, 2) for bid, chance in odds.items()}
    assert percents == vector["percents"]


@each("sales")
def test_a_whole_sale_is_replayed(vector):
    end = replay(vector["sale"])
    assert end == position_from(vector["end"])
    assert rules.outcome_of(end.total, end.computer_total) == vector["outcome"]


@each("impossible")
def test_an_impossible_sale_is_refused_with_its_fault(vector):
    with pytest.raises(rules.ImpossibleSale, match=vector["fault"]):
        replay(vector["sale"])


RANDOM_SALES = """
import { computerOdds } from "./static/js/bidder/computer.js";
import { SIZES, positionsOf } from "./static/js/bidder/rules.js";
import { playOut, seeded } from "./tests/bidder/js/support.js";

const random = seeded(7);
const played = Array.from({ length: 300 }, (_, index) => {
  const sale = playOut(Object.keys(SIZES)[index % 3], random);
  const positions = positionsOf(sale);
  const end = positions.pop();
  return { sale, end, steps: positions.map((at) => [at, computerOdds(sale.lots, at)]) };
});
console.log(JSON.stringify(played));
"""


def test_the_server_agrees_with_the_browser_on_random_sales():
    played = json.loads(node("--input-type=module", "--eval", RANDOM_SALES))
    assert len(played) == 300
    for game in played:
        assert replay(game["sale"]) == position_from(game["end"])
        for position, theirs in game["steps"]:
            ours = rules.computer_odds(game["sale"]["lots"], position_from(position))
            assert [(bid, float(chance)) for bid, chance in ours.items()] == [
                (odds["bid"], odds["chance"]) for odds in theirs
            ]
