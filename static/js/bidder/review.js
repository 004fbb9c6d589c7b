// What the coach knows about a sale, as plain data that a worker can post.
import { positionOf, positionsOf } from "./rules.js";
import { Solver, TOLERANCE } from "./solver.js";

function weigh(solver, position) {
  const chances = solver.chancesByBid(position);
  const before = Math.max(...chances);
  const bestBids = [...chances.keys()].filter((bid) => chances[bid] >= before - TOLERANCE);
  return { chances, before, bestBids };
}

const change = (from, to) => (Math.abs(to - from) <= TOLERANCE ? 0 : to - from);

/** The first lot at which a measure is at its greatest, or null if it is never above zero. */
function worstLot(amounts) {
  const most = Math.max(...amounts);
  return most > 0 ? amounts.findIndex((amount) => amount >= most - TOLERANCE) : null;
}

/** The chances at the lot now on sale. */
export function hint(sale) {
  return weigh(new Solver(sale.lots), positionOf(sale));
}

/**
 * The chance of winning moves twice at each lot. From `before` to `after` is the player's bid, and
 * that `cost` is never negative. From `after` to `next` is the computer's draw, which is `luck`.
 */
export function review(sale) {
  const solver = new Solver(sale.lots);
  const positions = positionsOf(sale);
  const steps = sale.bids.map((bid, lot) => {
    const { chances, before, bestBids } = weigh(solver, positions[lot]);
    const after = chances[bid];
    const next = solver.chance(positions[lot + 1]);
    return { chances, bestBids, before, after, next, cost: change(after, before), luck: change(after, next) };
  });
  return {
    steps,
    costliest: worstLot(steps.map((step) => step.cost)),
    unluckiest: worstLot(steps.map((step) => -step.luck)),
  };
}
