// Numbers and results as the player reads them.
import { OPPONENTS, opponentOf, outcomeOf, positionOf, takerOf } from "./rules.js";

const WARES = [
  "Steamed bun",
  "Candied haws",
  "Pinwheel",
  "Paper fan",
  "Teapot",
  "Goldfish",
  "Fox mask",
  "Blue vase",
  "Lucky cat",
];

export const wareName = (value) => WARES[value - 1];
export const rival = (sale) => OPPONENTS[opponentOf(sale)].called;
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function decimal(number, places = 3) {
  return String(Number(number.toFixed(places))).replace("-", "−");
}

/** Says 0% and 100% only of what is certain. */
export function percent(chance) {
  if (chance > 0 && chance < 0.0001) return "<0.01%";
  if (chance < 1 && chance > 0.9999) return ">99.99%";
  return `${decimal(chance * 100, 2)}%`;
}

/** [0, 1, 2, 5] reads "0–2, 5". */
export function runs(numbers) {
  const found = [];
  for (const number of numbers) {
    if (found.at(-1)?.last === number - 1) found.at(-1).last = number;
    else found.push({ first: number, last: number });
  }
  return found.map(({ first, last }) => (first === last ? first : `${first}–${last}`)).join(", ");
}

export function lotResult(sale, lot) {
  const { lots, bids, computerBids } = sale;
  const name = `lot ${lot + 1}, worth ${lots[lot]}`;
  return {
    player: `You take ${name}, for ${count(bids[lot], "coin")}.`,
    computer: `The ${rival(sale)} takes ${name}, for ${count(computerBids[lot], "coin")}.`,
    nobody: `A tie: ${name}, leaves the sale and nobody pays.`,
  }[takerOf(bids[lot], computerBids[lot])];
}

export function saleResult(sale) {
  const end = positionOf(sale);
  const heading = { won: "You won", lost: "You lost", drawn: "Drawn" }[outcomeOf(end)];
  return `${heading}, ${end.total} to ${end.computerTotal}`;
}

export function recordLine(sizeName, { wins, losses, best }) {
  return `${sizeName} record: ${wins} won, ${losses} lost${best ? `, best ${best}` : ""}.`;
}

export const bestOf = ({ bestBids, chances }) => (bestBids.length === chances.length ? "any" : runs(bestBids));
