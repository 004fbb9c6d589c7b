// The rules of a sale. A sale is its size, its lots and the bids so far; all else is worked out.
// bidder/rules.py is the server's copy, and tests/bidder/vectors.json holds the two together.
import { computerOdds, drawBid } from "./computer.js";

export const SIZES = {
  small: { lots: 5, topValue: 6, coins: 20 },
  medium: { lots: 7, topValue: 8, coins: 26 },
  large: { lots: 9, topValue: 9, coins: 32 },
};

export const DEFAULT_SIZE = "medium";

export const OPPONENTS = ["classic", "expert"];

/** A sale that names no opponent is against Classic. */
export const opponentOf = (sale) => sale.opponent ?? "classic";

export function deal(size, random = Math.random) {
  const { lots, topValue } = SIZES[size];
  const values = Array.from({ length: lots }, () => 1 + Math.floor(random() * topValue));
  return { size, lots: values, bids: [], computerBids: [] };
}

/** Who takes a lot at these bids: "player", "computer" or "nobody". */
export function takerOf(bid, computerBid) {
  if (bid === computerBid) return "nobody";
  return bid > computerBid ? "player" : "computer";
}

export function settle(position, value, bid, computerBid) {
  const next = { ...position, lot: position.lot + 1 };
  if (bid > computerBid) {
    next.purse -= bid;
    next.total += value;
  } else if (bid < computerBid) {
    next.computerPurse -= computerBid;
    next.computerTotal += value;
  }
  return next;
}

/** The position before each lot that was bid on, and then the present one. */
export function positionsOf({ size, lots, bids, computerBids }) {
  const { coins } = SIZES[size];
  const positions = [{ lot: 0, purse: coins, computerPurse: coins, total: 0, computerTotal: 0 }];
  bids.forEach((bid, lot) => positions.push(settle(positions[lot], lots[lot], bid, computerBids[lot])));
  return positions;
}

export const positionOf = (sale) => positionsOf(sale).at(-1);
export const isOver = (sale) => sale.bids.length === sale.lots.length;
export const isUnderWay = (sale) => sale.bids.length > 0 && !isOver(sale);
const isWithin = (number, least, most) => Number.isInteger(number) && number >= least && number <= most;

/** `odds` are the opponent's for this lot. Classic's need not be given. */
export function placeBid(sale, bid, random = Math.random, odds = undefined) {
  if (isOver(sale)) throw new RangeError("The sale is over.");
  const position = positionOf(sale);
  if (!isWithin(bid, 0, position.purse)) throw new RangeError(`A bid is 0 to ${position.purse} whole coins.`);
  const computerBid = drawBid(odds ?? computerOdds(sale.lots, position), random());
  return { ...sale, bids: [...sale.bids, bid], computerBids: [...sale.computerBids, computerBid] };
}

/** The same sale as it stood when this lot came up. */
export function rewind(sale, lot) {
  return { ...sale, bids: sale.bids.slice(0, lot), computerBids: sale.computerBids.slice(0, lot) };
}

export function outcomeOf({ total, computerTotal }) {
  if (total === computerTotal) return "drawn";
  return total > computerTotal ? "won" : "lost";
}

/** Whether play could have led to this sale, finished or not. Takes any value at all. */
export function isPossible(sale) {
  if (typeof sale?.size !== "string" || !Object.hasOwn(SIZES, sale.size)) return false;
  if (!OPPONENTS.includes(opponentOf(sale))) return false;
  const { lots, bids, computerBids } = sale;
  const size = SIZES[sale.size];
  if (![lots, bids, computerBids].every((list) => Array.isArray(list) && list.every(Number.isInteger))) return false;
  if (lots.length !== size.lots || !lots.every((value) => isWithin(value, 1, size.topValue))) return false;
  if (bids.length > lots.length || bids.length !== computerBids.length) return false;
  const positions = positionsOf(sale);
  const couldBid = (bid, position) =>
    opponentOf(sale) === "expert"
      ? isWithin(bid, 0, position.computerPurse)
      : computerOdds(lots, position).some((odds) => odds.bid === bid);
  return bids.every((bid, lot) => isWithin(bid, 0, positions[lot].purse) && couldBid(computerBids[lot], positions[lot]));
}
