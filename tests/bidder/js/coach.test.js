import assert from "node:assert/strict";
import { test } from "node:test";
import { computerOdds } from "../../../static/js/bidder/computer.js";
import { hint, review } from "../../../static/js/bidder/review.js";
import { outcomeOf, positionOf, positionsOf, rewind } from "../../../static/js/bidder/rules.js";
import { Solver, TOLERANCE } from "../../../static/js/bidder/solver.js";
import { verdicts } from "../../../static/js/bidder/classic-words.js";
import { percent, runs } from "../../../static/js/bidder/words.js";
import { playOut, saleNamed, seeded, vectors } from "./support.js";

for (const { name, lots, position, best, chances } of vectors.bestPlay) {
  test(`best play: ${name}`, () => {
    const solver = new Solver(lots);
    const found = solver.chancesByBid(position);
    for (const [bid, chance] of Object.entries(chances)) assert.equal(found[bid].toFixed(4), chance.toFixed(4));
    assert.deepEqual([...found.keys()].filter((bid) => found[bid] > solver.chance(position) - TOLERANCE), best);
  });
}

/** Backward induction with no short cut: every bid, to the last lot. */
function plainChance(lots, position, known = new Map()) {
  const { lot, purse, computerPurse, total, computerTotal } = position;
  if (lot === lots.length) return Number(total > computerTotal);
  const key = [lot, purse, computerPurse, total - computerTotal].join();
  if (known.has(key)) return known.get(key);
  const odds = computerOdds(lots, position);
  const after = (bid, theirs) => ({
    lot: lot + 1,
    purse: purse - (bid > theirs ? bid : 0),
    computerPurse: computerPurse - (theirs > bid ? theirs : 0),
    total: total + (bid > theirs ? lots[lot] : 0),
    computerTotal: computerTotal + (theirs > bid ? lots[lot] : 0),
  });
  const chances = Array.from({ length: purse + 1 }, (_, bid) =>
    odds.reduce((sum, reply) => sum + reply.chance * plainChance(lots, after(bid, reply.bid), known), 0),
  );
  known.set(key, Math.max(...chances));
  return known.get(key);
}

test("the solver's short cuts change no answer", () => {
  const random = seeded(3);
  for (let round = 0; round < 12; round++) {
    const sale = playOut(round % 4 ? "small" : "medium", random);
    const solver = new Solver(sale.lots);
    const known = new Map();
    for (const position of positionsOf(sale).slice(1)) {
      assert.ok(Math.abs(solver.chance(position) - plainChance(sale.lots, position, known)) < TOLERANCE);
    }
  }
});

test("following the hints wins, and the review finds no fault", () => {
  const random = seeded(4);
  for (let round = 0; round < 20; round++) {
    const sale = playOut("medium", random, (sofar) => hint(sofar).bestBids.at(-1));
    assert.equal(outcomeOf(positionOf(sale)), "won");
    assert.equal(review(sale).costliest, null);
  }
});

test("the review tells the costliest bid from bad luck", () => {
  const sale = saleNamed("overpaid");
  const found = review(sale);
  assert.equal(verdicts(found, sale).skill, "Your worst bid was on lot 1. Bidding 14 took your chance from 100% to 34.2%.");
  assert.equal(found.steps[1].cost, 0);
  assert.ok(found.steps[found.unluckiest].luck < 0);
  assert.notEqual(found.unluckiest, found.costliest);
});

test("bids and luck together account for the result", () => {
  const random = seeded(5);
  for (let round = 0; round < 30; round++) {
    const sale = playOut("medium", random);
    const { steps } = review(sale);
    const end = steps.reduce((chance, { cost, luck }) => chance - cost + luck, hint(rewind(sale, 0)).before);
    assert.ok(steps.every(({ cost }) => cost >= 0));
    assert.ok(Math.abs(end - Number(outcomeOf(positionOf(sale)) === "won")) < 1e-7);
  }
});

test("only a certainty reads as 0% or 100%", () => {
  assert.deepEqual([0, 1e-6, 0.9794, 1 - 1e-6, 1].map(percent), ["0%", "<0.01%", "97.94%", ">99.99%", "100%"]);
});

test("neighbouring bids read as a range", () => assert.equal(runs([0, 1, 2, 5, 7, 8]), "0–2, 5, 7–8"));
