// The guide's general claims. Its worked examples are checked in test_guide.py.
import assert from "node:assert/strict";
import { test } from "node:test";
import { computerOdds } from "../../../static/js/bidder/computer.js";
import { SIZES, positionsOf } from "../../../static/js/bidder/rules.js";
import { Solver, TOLERANCE } from "../../../static/js/bidder/solver.js";
import { playOut, seeded } from "./support.js";

const random = seeded(6);
const moments = Object.keys(SIZES)
  .flatMap((size) => Array.from({ length: 25 }, () => playOut(size, random)))
  .flatMap((sale) => {
    const solver = new Solver(sale.lots);
    return positionsOf(sale)
      .slice(0, -1)
      .map((position) => {
        const chances = solver.chancesByBid(position);
        const odds = computerOdds(sale.lots, position);
        return { lots: sale.lots, position, chances, odds, best: Math.max(...chances) };
      });
  });
const openings = moments.filter(({ position }) => position.lot === 0);
const lastLots = moments.filter(({ lots, position }) => position.lot === lots.length - 1);
const shareOf = (list, holds) => list.filter(holds).length / list.length;

test("nearly every sale can be won for certain from its first lot", () => {
  assert.ok(shareOf(openings, ({ best }) => best === 1) > 0.95);
});

test("the computer has three possible bids at most", () => {
  assert.ok(moments.every(({ odds }) => odds.length <= 3));
});

test("on the first lot, bidding 0 is usually as good as anything", () => {
  assert.ok(shareOf(openings, ({ chances, best }) => chances[0] > best - TOLERANCE) > 0.5);
});

test("more than one coin above its highest bid buys nothing", () => {
  for (const { chances, odds } of moments) {
    const [enough, ...more] = chances.slice(odds.at(-1).bid + 1);
    assert.ok(more.every((chance) => chance < enough + TOLERANCE));
  }
});

test("on the last lot no bid is better than the whole purse", () => {
  assert.ok(lastLots.every(({ chances, best }) => chances.at(-1) === best));
});

test("one coin more than the computer is sure of the last lot", () => {
  assert.ok(lastLots.every(({ position, odds }) => odds.at(-1).bid <= position.computerPurse));
});

test("unless it is ahead, it most likely bids everything on the last lot", () => {
  for (const { lots, position } of lastLots) {
    for (const total of [0, 1, 5]) {
      const highest = computerOdds(lots, { ...position, total, computerTotal: 0 }).at(-1);
      assert.ok(highest.bid === position.computerPurse && highest.chance > 0.8);
    }
  }
});
