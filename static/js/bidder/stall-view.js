// Draws the stall: the row of lots, the lot on sale, both sides and the last two bids.
import { byId, copyOf, draw, fill, part } from "./dom.js";
import { OPPONENTS, isOver, opponentOf, outcomeOf, positionOf, takerOf } from "./rules.js";
import { lotResult, rival, saleResult, wareName } from "./words.js";

const LABELS = {
  player: ["You", "yours"],
  computer: ["CPU", "the computer’s"],
  nobody: ["Tie", "tied away"],
  current: ["Now", "on sale now"],
  waiting: ["", "still to come"],
};

function stateOf({ bids, computerBids }, lot, onPodium) {
  if (lot < bids.length) return takerOf(bids[lot], computerBids[lot]);
  return lot === onPodium ? "current" : "waiting";
}

function lotTag(sale, lot, onPodium) {
  const value = sale.lots[lot];
  const state = stateOf(sale, lot, onPodium);
  const [label, spoken] = LABELS[state];
  const tag = fill(copyOf("lot-tag"), { value, label, spoken: `Worth ${value}, ${spoken}` });
  tag.dataset.state = state;
  if (lot === onPodium) tag.setAttribute("aria-current", "step");
  draw(part(tag, "ware"), value);
  return tag;
}

function showPodium(sale, lot) {
  const podium = byId("podium");
  const outcome = lot === sale.lots.length ? outcomeOf(positionOf(sale)) : "";
  podium.dataset.outcome = outcome;
  if (outcome) {
    draw(part(podium, "ware"), outcome);
    fill(podium, { number: "", name: "Sale over" });
    return;
  }
  const value = sale.lots[lot];
  draw(part(podium, "ware"), value);
  fill(podium, { number: `Lot ${lot + 1} of ${sale.lots.length}`, name: wareName(value), value });
}

function showReveal(sale) {
  const reveal = byId("reveal");
  const lot = sale.bids.length - 1;
  reveal.dataset.taker = lot < 0 ? "" : stateOf(sale, lot);
  fill(reveal, {
    bid: sale.bids[lot] ?? "?",
    "computer-bid": sale.computerBids[lot] ?? "?",
    result: lot < 0 ? `The higher bid takes the lot. Collect more value than the ${rival(sale)}.` : lotResult(sale, lot),
  });
}

/** The podium holds the lot now on sale, unless another is named. */
export function showStall(sale, onPodium = sale.bids.length) {
  const position = positionOf(sale);
  const { title } = OPPONENTS[opponentOf(sale)];
  byId("lots").replaceChildren(...sale.lots.map((_, lot) => lotTag(sale, lot, onPodium)));
  byId("practice").hidden = !sale.practice;
  fill(byId("player"), { total: position.total, purse: position.purse });
  fill(byId("computer"), { name: title, total: position.computerTotal, purse: position.computerPurse });
  byId("computer").setAttribute("aria-label", title);
  showPodium(sale, onPodium);
  showReveal(sale);
}

function soldLine(sale, lot) {
  return `You bid ${sale.bids[lot]}, the ${rival(sale)} ${sale.computerBids[lot]}. ${lotResult(sale, lot)}`;
}

export function announceSold(sale, lot) {
  byId("announcer").textContent = soldLine(sale, lot);
}

/** Tells a screen reader what the stall now shows. */
export function announce(sale) {
  const { lot, purse, computerPurse, total, computerTotal } = positionOf(sale);
  const bids = lot ? `${soldLine(sale, lot - 1)} ` : "";
  const next = isOver(sale)
    ? `${saleResult(sale)}.`
    : `You have ${total} with ${purse} to spend, the ${rival(sale)} ${computerTotal} with ${computerPurse}. ` +
      `Lot ${lot + 1} of ${sale.lots.length} is worth ${sale.lots[lot]}.`;
  byId("announcer").textContent = bids + next;
}
