// Draws the stall: the row of lots, the lot on sale, both sides and the last two bids.
import { byId, copyOf, draw, fill, part } from "./dom.js";
import { isOver, outcomeOf, positionOf, takerOf } from "./rules.js";
import { lotResult, saleResult, wareName } from "./words.js";

const LABELS = {
  player: ["You", "yours"],
  computer: ["CPU", "the computer’s"],
  nobody: ["Tie", "tied away"],
  current: ["Now", "on sale now"],
  waiting: ["", "still to come"],
};

function stateOf({ bids, computerBids }, lot) {
  if (lot < bids.length) return takerOf(bids[lot], computerBids[lot]);
  return lot === bids.length ? "current" : "waiting";
}

function lotTag(sale, lot) {
  const value = sale.lots[lot];
  const state = stateOf(sale, lot);
  const [label, spoken] = LABELS[state];
  const tag = fill(copyOf("lot-tag"), { value, label, spoken: `Worth ${value}, ${spoken}` });
  tag.dataset.state = state;
  if (state === "current") tag.setAttribute("aria-current", "step");
  draw(part(tag, "ware"), value);
  return tag;
}

function showPodium(sale, position) {
  const podium = byId("podium");
  podium.dataset.outcome = isOver(sale) ? outcomeOf(position) : "";
  if (isOver(sale)) {
    draw(part(podium, "ware"), outcomeOf(position));
    fill(podium, { number: "", name: "Sale over" });
    return;
  }
  const value = sale.lots[position.lot];
  draw(part(podium, "ware"), value);
  fill(podium, { number: `Lot ${position.lot + 1} of ${sale.lots.length}`, name: wareName(value), value });
}

function showReveal(sale) {
  const reveal = byId("reveal");
  const lot = sale.bids.length - 1;
  reveal.dataset.taker = lot < 0 ? "" : stateOf(sale, lot);
  fill(reveal, {
    bid: sale.bids[lot] ?? "?",
    "computer-bid": sale.computerBids[lot] ?? "?",
    result: lot < 0 ? "The higher bid takes the lot. Collect more value than the computer." : lotResult(sale, lot),
  });
}

export function showStall(sale) {
  const position = positionOf(sale);
  byId("lots").replaceChildren(...sale.lots.map((_, lot) => lotTag(sale, lot)));
  byId("practice").hidden = !sale.practice;
  fill(byId("player"), { total: position.total, purse: position.purse });
  fill(byId("computer"), { total: position.computerTotal, purse: position.computerPurse });
  showPodium(sale, position);
  showReveal(sale);
}

/** Tells a screen reader what the stall now shows. */
export function announce(sale) {
  const { lot, purse, computerPurse, total, computerTotal } = positionOf(sale);
  const last = lot - 1;
  const bids = lot ? `You bid ${sale.bids[last]}, the computer ${sale.computerBids[last]}. ${lotResult(sale, last)} ` : "";
  const next = isOver(sale)
    ? `${saleResult(sale)}.`
    : `You have ${total} with ${purse} to spend, the computer ${computerTotal} with ${computerPurse}. ` +
      `Lot ${lot + 1} of ${sale.lots.length} is worth ${sale.lots[lot]}.`;
  byId("announcer").textContent = bids + next;
}
