// Numbers and results as the player reads them. The coach's worker has no gettext, and never imports this.
import { fill, isolated, numeral } from "../language.js";
import { outcomeOf, positionOf, takerOf } from "./rules.js";

export const wareName = (value) =>
  [
    // Translators: this and the next eight are goods at a night market. About 14 characters each.
    gettext("Steamed bun"),
    gettext("Candied fruit"),
    gettext("Pinwheel"),
    gettext("Paper fan"),
    gettext("Teapot"),
    gettext("Goldfish"),
    gettext("Fox mask"),
    gettext("Blue vase"),
    gettext("Lucky cat"),
  ][value - 1];

export const sizeName = (size) =>
  ({
    small: pgettext("size of a sale", "Small"),
    medium: pgettext("size of a sale", "Medium"),
    large: pgettext("size of a sale", "Large"),
  })[size];

export const commas = (items) => items.join(pgettext("between the items of a list", ", "));

/** Whole sentences, one after another. Chinese has no space between them. */
export const sentences = (...parts) => parts.filter(Boolean).join(" ").replace(/([。！？]) /g, "$1");

/** Adding 0 turns −0 into 0. */
export const decimal = (number, places = 3) => numeral(Number(number.toFixed(places)) + 0);

/** Isolated, since in Arabic its sign comes with marks that would reorder a list of them. */
export const percentage = (chance, places) => isolated(numeral(chance, { style: "percent", maximumFractionDigits: places }));

/** Says 0% and 100% only of what is certain. */
export function percent(chance) {
  if (chance > 0 && chance < 0.0001) return `<${percent(0.0001)}`;
  if (chance < 1 && chance > 0.9999) return `>${percent(0.9999)}`;
  return percentage(chance, 2);
}

/** The values for a sentence on how a chance moved. */
export const change = (from, to) => ({ from: percent(from), to: percent(to) });

/** [0, 1, 2, 5] reads "0–2, 5". */
export function runs(numbers) {
  const found = [];
  for (const number of numbers) {
    if (found.at(-1)?.last === number - 1) found.at(-1).last = number;
    else found.push({ first: number, last: number });
  }
  return commas(found.map(({ first, last }) => (first === last ? first : `${first}–${last}`)));
}

export const lotTitle = (sale, lot) => fill(gettext("Lot %(lot)s of %(lots)s"), { lot: lot + 1, lots: sale.lots.length });

export function lotResult({ lots, bids, computerBids }, lot) {
  const count = Math.max(bids[lot], computerBids[lot]);
  const sentence = {
    player: ngettext(
      "You take lot %(lot)s, worth %(value)s, for %(count)s coin.",
      "You take lot %(lot)s, worth %(value)s, for %(count)s coins.",
      count,
    ),
    computer: ngettext(
      "The computer takes lot %(lot)s, worth %(value)s, for %(count)s coin.",
      "The computer takes lot %(lot)s, worth %(value)s, for %(count)s coins.",
      count,
    ),
    nobody: gettext("A tie: nobody takes lot %(lot)s, worth %(value)s, and nobody pays."),
  }[takerOf(bids[lot], computerBids[lot])];
  return fill(sentence, { lot: lot + 1, value: lots[lot], count });
}

export function holdings({ purse, total, computerPurse, computerTotal }) {
  const yours = ngettext("You: %(count)s coin, total %(total)s.", "You: %(count)s coins, total %(total)s.", purse);
  const its = ngettext("The computer: %(count)s coin, total %(total)s.", "The computer: %(count)s coins, total %(total)s.", computerPurse);
  return sentences(fill(yours, { count: purse, total }), fill(its, { count: computerPurse, total: computerTotal }));
}

export function saleResult(sale) {
  const end = positionOf(sale);
  const sentence = {
    won: gettext("You won, %(total)s to %(other)s"),
    lost: gettext("You lost, %(total)s to %(other)s"),
    drawn: gettext("Drawn, %(total)s to %(other)s"),
  }[outcomeOf(end)];
  return fill(sentence, { total: end.total, other: end.computerTotal });
}

export function recordLine(size, { wins, losses, best }) {
  // Translators: size is Small, Medium or Large. The other values are numbers of sales.
  const record = fill(gettext("%(size)s: won %(wins)s, lost %(losses)s."), { size: sizeName(size), wins, losses });
  return sentences(record, best && fill(gettext("Best win: %(total)s."), { total: best }));
}

export const bestOf = ({ bestBids, chances }) => (bestBids.length === chances.length ? pgettext("which bid is best", "any") : runs(bestBids));

export const worstBid = (lot) => fill(gettext("Your worst bid was on lot %(lot)s."), { lot: lot + 1 });
