import assert from "node:assert/strict";
import { test } from "node:test";
import { computerOdds, drawBid } from "../../../static/js/bidder/computer.js";
import * as rules from "../../../static/js/bidder/rules.js";
import { playOut, saleNamed, seeded, vectors } from "./support.js";

const percents = (pairs) => Object.fromEntries(pairs.map(([bid, chance]) => [bid, Number((chance * 100).toFixed(2))]));

for (const { name, lots, position, percents: expected } of vectors.odds) {
  test(`the computer's odds: ${name}`, () => {
    assert.deepEqual(percents(computerOdds(lots, position).map(({ bid, chance }) => [bid, chance])), expected);
  });

  test(`evenly spread rolls draw those odds: ${name}`, () => {
    const rolls = 40_000;
    const shares = new Map();
    for (let roll = 0.5; roll < rolls; roll++) {
      const bid = drawBid(computerOdds(lots, position), roll / rolls);
      shares.set(bid, (shares.get(bid) ?? 0) + 1 / rolls);
    }
    assert.deepEqual([...shares.keys()].map(String), Object.keys(expected));
    for (const [bid, share] of shares) assert.ok(Math.abs(share * 100 - expected[bid]) < 0.01);
  });
}

for (const { name, sale, end, outcome } of vectors.sales) {
  test(`a whole sale: ${name}`, () => {
    assert.ok(rules.isPossible(sale));
    assert.deepEqual(rules.positionOf(sale), end);
    assert.equal(rules.outcomeOf(end), outcome);
  });
}

for (const { name, sale } of vectors.impossible) {
  test(`an impossible sale: ${name}`, () => assert.equal(rules.isPossible(sale), false));
}

test("a deal uses every value of its size and no other", () => {
  const random = seeded(1);
  for (const [size, { topValue }] of Object.entries(rules.SIZES)) {
    const values = new Set(Array.from({ length: 50 }, () => rules.deal(size, random).lots).flat());
    assert.deepEqual([...values].sort(), Array.from({ length: topValue }, (_, index) => index + 1));
  }
});

test("the computer's bid is the same whatever the player bids", () => {
  const sale = rules.rewind(playOut("large", seeded(2), () => 0), 3);
  const replies = [0, 1, 5, 32].map((bid) => rules.placeBid(sale, bid, () => 0.6).computerBids[3]);
  assert.equal(new Set(replies).size, 1);
});

test("a bid must be whole coins from the purse, in a sale that is not over", () => {
  for (const bid of [-1, 21, 1.5, NaN, "3"]) assert.throws(() => rules.placeBid(rules.deal("small"), bid), /0 to 20/);
  assert.throws(() => rules.placeBid(saleNamed("won"), 0), /over/);
});
