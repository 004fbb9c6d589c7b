import { readFileSync } from "node:fs";
import { deal, isOver, placeBid, positionOf } from "../../../static/js/bidder/rules.js";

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
