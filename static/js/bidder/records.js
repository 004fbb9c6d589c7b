// Wins, losses and the best result at each size. A draw is a loss, and only a win sets the best.
import { SIZES, outcomeOf, positionOf } from "./rules.js";

const NO_RECORD = { wins: 0, losses: 0, best: null };

/** Builds the records of all sizes, with an empty one wherever recordAt gives none. */
export function recordsBy(recordAt) {
  return Object.fromEntries(Object.keys(SIZES).map((size) => [size, recordAt(size) ?? NO_RECORD]));
}

export const salesIn = (records) => Object.values(records).reduce((sum, { wins, losses }) => sum + wins + losses, 0);

export function addRecords(first, second) {
  return recordsBy((size) => ({
    wins: first[size].wins + second[size].wins,
    losses: first[size].losses + second[size].losses,
    best: Math.max(first[size].best ?? 0, second[size].best ?? 0) || null,
  }));
}

export function addResult(records, sale) {
  const end = positionOf(sale);
  const result = outcomeOf(end) === "won" ? { wins: 1, best: end.total } : { losses: 1 };
  return addRecords(
    records,
    recordsBy((size) => (size === sale.size ? { ...NO_RECORD, ...result } : NO_RECORD)),
  );
}
