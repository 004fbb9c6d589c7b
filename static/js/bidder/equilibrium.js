// Perfect play by both sides. A result is 1 for a win, ½ for a draw and 0 for a loss, so each lot
// is a matrix game whose payoffs are the values of the positions that follow it.
import { valueFrom } from "./computer.js";
import { solveGame } from "./matrix-game.js";

const UNKNOWN = -1;

/** The first purse's result under perfect play from this lot, counted from 0. */
export function valueOf({ lots, lot, purses, lead }) {
  return new Equilibrium(lots, Math.max(...purses)).value(lot, ...purses, lead);
}

/** One sale's positions, each worked out once, on demand. Everything is seen from the first purse. */
export class Equilibrium {
  #lots;
  #amounts;
  #valueLeft;
  #values;

  constructor(lots, coins) {
    this.#lots = lots;
    this.#amounts = coins + 1;
    this.#valueLeft = [...lots.map((_, lot) => valueFrom(lots, lot)), 0];
    this.#values = this.#valueLeft.map((left) => new Float64Array(this.#amounts ** 2 * (left + 1)).fill(UNKNOWN));
  }

  value(lot, purse, otherPurse, lead) {
    if (lead < 0 || (lead === 0 && purse < otherPurse)) return 1 - this.value(lot, otherPurse, purse, -lead);
    if (lead > this.#valueLeft[lot]) return 1;
    if (lead === 0 && (purse === otherPurse || lot === this.#lots.length)) return 0.5;
    const values = this.#values[lot];
    const key = (lead * this.#amounts + purse) * this.#amounts + otherPurse;
    if (values[key] === UNKNOWN) values[key] = this.#solve(lot, purse, otherPurse, lead);
    return values[key];
  }

  /** The result of each bid from 0 to the purse, against each of the other side's. */
  payoffs(lot, purse, otherPurse, lead) {
    const outcomes = this.#outcomes(lot, purse, otherPurse, lead, Infinity);
    return matrixOf(outcomes, 0, purse, 0, otherPurse);
  }

  /** The value after taking the lot at each price, after losing it at each, and after a tie. */
  #outcomes(lot, purse, otherPurse, lead, highest) {
    const worth = this.#lots[lot];
    // Nobody takes a lot for 0, so the first of each is a bound that never binds.
    const [taken, lost] = [[1], [0]];
    for (let bid = 1; bid <= Math.min(purse, highest); bid++) {
      taken.push(taken.at(-1) === 0 ? 0 : this.value(lot + 1, purse - bid, otherPurse, lead + worth));
    }
    for (let bid = 1; bid <= Math.min(otherPurse, highest); bid++) {
      lost.push(lost.at(-1) === 1 ? 1 : this.value(lot + 1, purse, otherPurse - bid, lead - worth));
    }
    return { taken, lost, tied: this.value(lot + 1, purse, otherPurse, lead) };
  }

  #solve(lot, purse, otherPurse, lead) {
    // One coin over the smaller purse is sure of the lot, so no higher bid is needed.
    const outcomes = this.#outcomes(lot, purse, otherPurse, lead, Math.min(purse, otherPurse) + 1);
    const [least, most] = [floorOf(outcomes), ceilingOf(outcomes)];
    if (most - least < 1e-12) return most === 1 ? most : least;
    return Math.max(least, Math.min(most, solveGame(matrixOf(outcomes, ...bidsInPlay(outcomes))).value));
  }
}

function payoffOf({ taken, lost, tied }, bid, otherBid) {
  if (bid === otherBid) return tied;
  return bid > otherBid ? taken[bid] : lost[otherBid];
}

function matrixOf(outcomes, low, high, otherLow, otherHigh) {
  const rows = [];
  for (let bid = low; bid <= high; bid++) {
    const row = [];
    for (let other = otherLow; other <= otherHigh; other++) row.push(payoffOf(outcomes, bid, other));
    rows.push(row);
  }
  return rows;
}

// A spare coin never hurts, so the worst reply to a bid is to pass, to tie, or to go one better.

/** The most that one bid makes sure of. */
function floorOf({ taken, lost, tied }) {
  let floor = 0;
  for (let bid = 0; bid < taken.length; bid++) {
    floor = Math.max(floor, Math.min(taken[bid], bid < lost.length ? tied : 1, bid + 1 < lost.length ? lost[bid + 1] : 1));
  }
  return floor;
}

/** The least that one of the other side's bids can hold it to. */
function ceilingOf({ taken, lost, tied }) {
  let ceiling = 1;
  for (let bid = 0; bid < lost.length; bid++) {
    ceiling = Math.min(ceiling, Math.max(lost[bid], bid < taken.length ? tied : 0, bid + 1 < taken.length ? taken[bid + 1] : 0));
  }
  return ceiling;
}

/** Each side's lowest and highest bid, after dropping those that never do better than their neighbour. */
function bidsInPlay(outcomes) {
  let [low, high, otherLow, otherHigh] = [0, outcomes.taken.length - 1, 0, outcomes.lost.length - 1];
  const isNeedless = (bid, neighbour) => {
    for (let other = otherLow; other <= otherHigh; other++) {
      if (payoffOf(outcomes, bid, other) > payoffOf(outcomes, neighbour, other)) return false;
    }
    return true;
  };
  const isOthersNeedless = (other, neighbour) => {
    for (let bid = low; bid <= high; bid++) {
      if (payoffOf(outcomes, bid, other) < payoffOf(outcomes, bid, neighbour)) return false;
    }
    return true;
  };
  for (;;) {
    if (low < high && isNeedless(high, high - 1)) high--;
    else if (otherLow < otherHigh && isOthersNeedless(otherHigh, otherHigh - 1)) otherHigh--;
    else if (low < high && isNeedless(low, low + 1)) low++;
    else if (otherLow < otherHigh && isOthersNeedless(otherLow, otherLow + 1)) otherLow++;
    else return [low, high, otherLow, otherHigh];
  }
}
