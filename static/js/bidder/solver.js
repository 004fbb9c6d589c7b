// The exact chance of beating Classic with best play, by backward induction over
// (lot, both purses, the difference of the totals). Each position is worked out once, on demand.
import { computerOdds, valueFrom } from "./computer.js";

/** Chances closer than this are equal. */
export const TOLERANCE = 1e-9;

export class Solver {
  tolerance = TOLERANCE;
  #lots;
  #valueLeft;
  #chances = new Map();
  #odds = new Map();

  constructor(lots) {
    this.#lots = lots;
    this.#valueLeft = [...lots.map((_, lot) => valueFrom(lots, lot)), 0];
  }

  /** The chance of winning from a position, which may be the final one. */
  chance({ lot, purse, computerPurse, total, computerTotal }) {
    return this.#best(lot, purse, computerPurse, total - computerTotal);
  }

  /** The chance of winning after each bid from 0 to the player's purse. */
  chancesByBid({ lot, purse, computerPurse, total, computerTotal }) {
    const lead = total - computerTotal;
    const odds = this.#oddsAt(lot, computerPurse, lead);
    return Array.from({ length: purse + 1 }, (_, bid) => this.#after(bid, odds, lot, purse, computerPurse, lead));
  }

  #best(lot, purse, computerPurse, lead) {
    if (lead > this.#valueLeft[lot]) return 1;
    if (lead + this.#valueLeft[lot] <= 0) return 0;
    const key = keyOf(lot, purse, computerPurse, lead);
    let best = this.#chances.get(key);
    if (best !== undefined) return best;

    // A spare coin never hurts, so nothing beats one more than the computer's highest bid; and
    // every bid under its lowest is as good as 0. That leaves five bids at most.
    const odds = this.#oddsAt(lot, computerPurse, lead);
    const highest = Math.min(purse, odds.at(-1).bid + 1);
    best = this.#after(0, odds, lot, purse, computerPurse, lead);
    for (let bid = Math.max(1, odds[0].bid); bid <= highest && best < 1; bid++) {
      best = Math.max(best, this.#after(bid, odds, lot, purse, computerPurse, lead));
    }
    this.#chances.set(key, best);
    return best;
  }

  #after(bid, odds, lot, purse, computerPurse, lead) {
    const value = this.#lots[lot];
    // With whole-number weights a certain win comes out as exactly 1.
    let wins = 0;
    let weights = 0;
    for (const { bid: theirs, weight } of odds) {
      weights += weight;
      if (bid > theirs) wins += weight * this.#best(lot + 1, purse - bid, computerPurse, lead + value);
      else if (bid < theirs) wins += weight * this.#best(lot + 1, purse, computerPurse - theirs, lead - value);
      else wins += weight * this.#best(lot + 1, purse, computerPurse, lead);
    }
    return wins / weights;
  }

  #oddsAt(lot, computerPurse, lead) {
    const key = keyOf(lot, 0, computerPurse, lead);
    if (!this.#odds.has(key)) {
      this.#odds.set(key, computerOdds(this.#lots, { lot, computerPurse, total: lead, computerTotal: 0 }));
    }
    return this.#odds.get(key);
  }
}

// One-to-one while purses stay under 64 and leads within ±127.
const keyOf = (lot, purse, computerPurse, lead) => ((lot * 64 + purse) * 64 + computerPurse) * 256 + lead;
