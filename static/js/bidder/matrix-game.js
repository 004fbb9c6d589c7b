// Zero-sum games in which both sides choose at once. payoffs[row][column] is the row player's
// result, from 0 to 1. A mix gives each row a probability.

const ZERO = 1e-11;
const SMALLEST_PIVOT = 1e-9;
// These games are full of ties, on which the simplex method can circle for ever. Limits that differ
// by a hair break them.
const hair = (row) => 1e-12 * (1 + ((row * 0.618034) % 1));

function pivot(table, row, column) {
  const pivotRow = table[row];
  const scale = 1 / pivotRow[column];
  pivotRow[column] = 1;
  for (let at = 0; at < pivotRow.length; at++) pivotRow[at] *= scale;
  for (const other of table) {
    const factor = other[column];
    if (other === pivotRow || factor === 0) continue;
    other[column] = 0;
    for (let at = 0; at < other.length; at++) other[at] -= factor * pivotRow[at];
  }
}

/** The row whose limit is met first as this column grows. */
function tightestRow(table, column) {
  let tightest = -1;
  let least = Infinity;
  for (let row = 0; row < table.length - 1; row++) {
    const rate = table[row][column];
    const room = Math.max(0, table[row].at(-1)) / rate;
    if (rate > SMALLEST_PIVOT && room < least) [tightest, least] = [row, room];
  }
  return tightest;
}

/** The simplex method: the x ≥ 0 with the greatest gains · x. Each limit is [...a, b], for a · x ≤ b. */
function maximise(gains, limits) {
  const count = gains.length;
  limits.forEach((limit, row) => (limit[count] += hair(row)));
  const costs = [...gains.map((gain) => -gain), 0];
  const table = [...limits, costs];
  // The variable that each column and row stands for. A limit's slack is null.
  const columns = gains.map((_, variable) => variable);
  const rows = limits.map(() => null);
  for (;;) {
    let column = 0;
    for (let at = 1; at < count; at++) if (costs[at] < costs[column]) column = at;
    if (costs[column] > -ZERO) break;
    const row = tightestRow(table, column);
    if (row < 0) break;
    pivot(table, row, column);
    [rows[row], columns[column]] = [columns[column], rows[row]];
  }
  const x = gains.map(() => 0);
  rows.forEach((variable, row) => variable !== null && (x[variable] = table[row][count]));
  return x;
}

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Each row's result against a mix of the columns. */
export const resultsAgainst = (payoffs, mix) => payoffs.map((row) => sum(row.map((payoff, at) => payoff * mix[at])));

/** The result that the row player can make sure of, and a mix of the columns that holds it to that. */
export function solveGame(payoffs) {
  const limits = payoffs.map((row) => [...row.map((payoff) => payoff + 1), 1]);
  const weights = maximise(payoffs[0].map(() => 1), limits);
  const total = sum(weights);
  return { value: 1 / total - 1, reply: weights.map((weight) => weight / total) };
}

/** Of the mixes that make sure of the game's value, the one most liked. Each row's liking is above 0. */
export function perfectMix(payoffs, likings) {
  const { value, reply } = solveGame(payoffs);
  // A row that falls short against one perfect reply is in no perfect mix.
  const results = resultsAgainst(payoffs, reply);
  const rows = [...results.keys()].filter((row) => results[row] > value - 1e-9);
  const noShortfall = reply.map((_, column) => [...rows.map((row) => value - payoffs[row][column]), 0]);
  const weights = maximise(rows.map((row) => likings[row]), [...noShortfall, [...rows.map(() => 1), 1]]);
  // What is this small comes of rounding.
  const kept = payoffs.map((_, row) => weights[rows.indexOf(row)] ?? 0).map((weight) => (weight > 1e-6 ? weight : 0));
  const total = sum(kept);
  return kept.map((weight) => weight / total);
}
