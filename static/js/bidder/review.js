// What the coach knows about a sale, as plain data that a worker can post.
import { Expert } from "./expert.js";
import { SIZES, opponentOf, positionOf, positionsOf } from "./rules.js";
import { Solver, TOLERANCE } from "./solver.js";

let latest = null;

/** One sale is asked about many times, and the Expert solves it once. */
function solverFor(sale) {
  if (opponentOf(sale) === "classic") return new Solver(sale.lots);
  const name = sale.lots.join();
  if (latest?.name !== name) latest = { name, expert: new Expert(sale.lots, SIZES[sale.size].coins) };
  return latest.expert;
}

function weigh(solver, position) {
  const chances = solver.chancesByBid(position);
  const before = Math.max(...chances);
  const mixes = solver instanceof Expert ? { advice: solver.advice(position), odds: solver.odds(position) } : {};
  const isBest = (bid) => chances[bid] >= before - solver.tolerance || mixes.advice?.some((good) => good.bid === bid);
  return { chances, before, bestBids: [...chances.keys()].filter(isBest), ...mixes };
}

/** What the Expert may bid for the lot now on sale. */
export function expertOdds(sale) {
  return solverFor(sale).odds(positionOf(sale));
}

/** The first lot at which a measure is at its greatest, or null if it is never above zero. */
function worstLot(amounts) {
  const most = Math.max(...amounts);
  return most > 0 ? amounts.findIndex((amount) => amount >= most - TOLERANCE) : null;
}

/** The chances at the lot now on sale. */
export function hint(sale) {
  return weigh(solverFor(sale), positionOf(sale));
}

/**
 * The chance of winning moves twice at each lot. From `before` to `after` is the player's bid, and
 * that `cost` is never negative. From `after` to `next` is the computer's draw, which is `luck`.
 * Against the Expert each chance is an expected score, in which a draw counts half.
 */
export function review(sale) {
  const solver = solverFor(sale);
  const positions = positionsOf(sale);
  const steps = sale.bids.map((bid, lot) => {
    const weighed = weigh(solver, positions[lot]);
    const after = weighed.chances[bid];
    const next = solver.chance(positions[lot + 1]);
    const cost = weighed.bestBids.includes(bid) ? 0 : weighed.before - after;
    return { ...weighed, after, next, cost, luck: Math.abs(next - after) <= solver.tolerance ? 0 : next - after };
  });
  return {
    steps,
    costliest: worstLot(steps.map((step) => step.cost)),
    unluckiest: worstLot(steps.map((step) => -step.luck)),
  };
}
