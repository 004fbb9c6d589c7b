import { readFileSync } from "node:fs";
import { newSale } from "../../../static/js/bidder/progress.js";
import { expertOdds } from "../../../static/js/bidder/review.js";
import { deal, isOver, placeBid, positionOf } from "../../../static/js/bidder/rules.js";

// Stand-ins for the catalogue that a page loads.
Object.assign(globalThis, {
  gettext: (message) => message,
  pgettext: (context, message) => message,
  ngettext: (one, several, count) => (count === 1 ? one : several),
  interpolate: (message, values) => message.replace(/%\((\w+)\)s/g, (_, name) => values[name]),
});

export const sample = (name) => JSON.parse(readFileSync(new URL(`../${name}`, import.meta.url)));
export const vectors = sample("vectors.json");
export const saleNamed = (name) => vectors.sales.find((vector) => vector.name === name).sale;

/** A repeatable stand-in for Math.random: the Park-Miller generator. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A whole sale, by default with modest random bids. */
export function playOut(size, random, choose = (sale) => Math.floor(random() ** 2 * (positionOf(sale).purse + 1))) {
  let sale = deal(size, random);
  while (!isOver(sale)) sale = placeBid(sale, choose(sale), random);
  return sale;
}

/** A whole sale against the Expert, with bids near each lot's worth. */
export function playExpert(size, random) {
  let sale = newSale(size, "expert", random);
  while (!isOver(sale)) {
    const bid = Math.min(positionOf(sale).purse, sale.lots[sale.bids.length] + Math.round(random()) - 1);
    sale = placeBid(sale, bid, random, expertOdds(sale));
  }
  return sale;
}

/** Gives Node.js a local storage that holds these values, and returns its entries. */
export function fillStorage(values) {
  const entries = new Map(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));
  const value = { getItem: (name) => entries.get(name) ?? null, setItem: (name, text) => entries.set(name, text) };
  Object.defineProperty(globalThis, "localStorage", { value, configurable: true });
  return entries;
}
