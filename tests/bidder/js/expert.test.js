import assert from "node:assert/strict";
import { test } from "node:test";
import { Equilibrium, valueOf } from "../../../static/js/bidder/equilibrium.js";
import { hintLine, mixLine, verdicts } from "../../../static/js/bidder/expert-words.js";
import { Expert } from "../../../static/js/bidder/expert.js";
import { resultsAgainst, solveGame, sum } from "../../../static/js/bidder/matrix-game.js";
import { expertOdds, hint, review } from "../../../static/js/bidder/review.js";
import { SIZES, isPossible, positionsOf, rewind } from "../../../static/js/bidder/rules.js";
import { playExpert, seeded, vectors } from "./support.js";

const near = (found, wanted, within = 1e-6) => assert.ok(Math.abs(found - wanted) < within, `${found} is not ${wanted}`);
const random = seeded(7);
const sales = ["small", "small", "small", "medium", "medium", "large"].map((size) => playExpert(size, random));

for (const { value, ...position } of vectors.perfectPlay) {
  test(`the known value of ${position.lots.join(" ")}`, () => near(valueOf(position), value, 1e-8));
}

test("a finished sale is won, drawn or lost, whatever the purses", () => {
  assert.deepEqual([1, 0, -1].map((lead) => valueOf({ lots: [3], lot: 1, purses: [0, 5], lead })), [1, 0.5, 0]);
});

/** Backward induction with no short cut: every bid against every bid, to the last lot. */
function plainValue(lots, lot, purse, other, lead, known) {
  if (lot === lots.length) return (Math.sign(lead) + 1) / 2;
  const key = [lot, purse, other, lead].join();
  const after = (bid, theirs) => {
    const [paid, theyPaid] = [bid > theirs ? bid : 0, theirs > bid ? theirs : 0];
    return plainValue(lots, lot + 1, purse - paid, other - theyPaid, lead + Math.sign(bid - theirs) * lots[lot], known);
  };
  const upTo = (most, each) => Array.from({ length: most + 1 }, (_, bid) => each(bid));
  if (!known.has(key)) known.set(key, solveGame(upTo(purse, (bid) => upTo(other, (theirs) => after(bid, theirs)))).value);
  return known.get(key);
}

test("the short cuts change no value", () => {
  const [lots, known] = [[2, 3, 1, 4], new Map()];
  for (let purse = 0; purse <= 7; purse++) {
    for (let lead = -4; lead <= 4; lead++) {
      near(valueOf({ lots, lot: 0, purses: [purse, 6], lead }), plainValue(lots, 0, purse, 6, lead, known), 1e-8);
    }
  }
});

test("the two mixes leave no duality gap, and every advised bid counts as a best one", () => {
  for (const sale of sales) {
    assert.ok(isPossible(sale));
    const equilibrium = new Equilibrium(sale.lots, SIZES[sale.size].coins);
    review(sale).steps.forEach(({ advice, odds, chances, before }, lot) => {
      const { purse, computerPurse, total, computerTotal } = positionsOf(sale)[lot];
      const payoffs = equilibrium.payoffs(lot, purse, computerPurse, total - computerTotal);
      const sureOf = Math.min(...payoffs[0].map((_, reply) => sum(advice.map(({ bid, chance }) => chance * payoffs[bid][reply]))));
      const heldTo = Math.max(...resultsAgainst(payoffs, payoffs[0].map((_, bid) => odds.find((one) => one.bid === bid)?.chance ?? 0)));
      near(sureOf, heldTo, 1e-5);
      near(before, lot ? heldTo : 0.5, 1e-5);
      for (const { bid } of advice) near(chances[bid], before, 1e-4);
    });
  }
});

test("mistakes and guesses together account for the result", () => {
  for (const sale of sales) {
    const { total, computerTotal } = positionsOf(sale).at(-1);
    const end = review(sale).steps.reduce((score, { cost, luck }) => score - cost + luck, 0.5);
    near(end, (Math.sign(total - computerTotal) + 1) / 2, 1e-3);
  }
});

const GUESS = { size: "small", opponent: "expert", lots: [3, 2, 4, 3, 3], bids: [9, 9, 0, 1, 2], computerBids: [0, 0, 17, 1, 3] };

// The advice mixes 1 and 2, but 0 and 2 would be as perfect.
test("a good bid that meets the wrong draw is a lost guess, and a bad one is a mistake", () => {
  const guessed = review(GUESS).steps[3];
  assert.deepEqual([guessed.cost, guessed.bestBids], [0, [0, 1, 2]]);
  near(guessed.luck, -0.5);
  const overpaid = { ...GUESS, bids: [20, 0, 0, 0, 0], computerBids: [4, 1, 1, 1, 1] };
  assert.equal(verdicts(review(overpaid), overpaid).skill.split(". ")[1], "Bidding 20 was a mistake: it took your expected score from 50% to 0%.");
  assert.match(verdicts({ ...review(GUESS), unluckiest: 3 }, GUESS).luck, /worst guess was on lot 4. The Expert picked 1/);
});

test("the hint gives the mix, and a long one is cut down", () => {
  assert.equal(hintLine(hint(rewind(GUESS, 3))), "Mix your bids: 1\u00a0(50%), 2\u00a0(50%). Expected score: 50%.");
  const odds = [0.2, 0.001, 0.799].map((chance, bid) => ({ bid, chance }));
  assert.equal(mixLine(odds, 2), "0\u00a0(20%), 2\u00a0(80%) and 1 more");
});

test("in a lost position it makes the bid that a slip would let through", () => {
  const position = { lot: 1, purse: 9, computerPurse: 6, total: 0, computerTotal: 0 };
  assert.deepEqual(new Expert([1, 5], 9).odds(position), [{ bid: 6, chance: 1 }]);
});

test("once the result is settled it bids the lot's share of its purse", () => {
  const start = { size: "small", opponent: "expert", lots: [6, 6, 1, 2, 1] };
  assert.deepEqual(expertOdds({ ...start, bids: [1, 1], computerBids: [0, 0] }), [{ bid: 5, chance: 1 }]);
  assert.deepEqual(expertOdds({ ...start, bids: [0, 0], computerBids: [4, 4] }), [{ bid: 3, chance: 1 }]);
});

test("a stored sale needs a known opponent, and bids that it could afford", () => {
  const sales = [GUESS, { ...GUESS, opponent: "constructor" }, { ...GUESS, computerBids: [0, 0, 17, 1, 4] }];
  assert.deepEqual(sales.map(isPossible), [true, false, false]);
});
