// Draws the stall: the row of lots, the lot on sale, both sides and the last two bids.
import { fill } from "../language.js";
import { byId, copyOf, draw, setParts, part } from "./dom.js";
import { isOver, opponentOf, outcomeOf, positionOf, takerOf } from "./rules.js";
import { holdings, lotResult, lotTitle, saleResult, sentences, wareName } from "./words.js";

const LABELS = {
  player: [pgettext("under a lot: 5 characters", "You"), gettext("Worth %(value)s, yours")],
  // Translators: short for "computer": 5 characters at most.
  computer: [gettext("CPU"), gettext("Worth %(value)s, the computer’s")],
  nobody: [pgettext("under a lot: 5 characters", "Tie"), gettext("Worth %(value)s, nobody’s")],
  current: [pgettext("under a lot: 5 characters", "Now"), gettext("Worth %(value)s, on sale now")],
  waiting: ["", gettext("Worth %(value)s, on sale later")],
};

function stateOf({ bids, computerBids }, lot, onPodium) {
  if (lot < bids.length) return takerOf(bids[lot], computerBids[lot]);
  return lot === onPodium ? "current" : "waiting";
}

function lotTag(sale, lot, onPodium) {
  const value = sale.lots[lot];
  const state = stateOf(sale, lot, onPodium);
  const [label, spoken] = LABELS[state];
  const tag = setParts(copyOf("lot-tag"), { value, label, spoken: fill(spoken, { value }) });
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
    setParts(podium, { number: "", name: gettext("Sale over") });
    return;
  }
  const value = sale.lots[lot];
  draw(part(podium, "ware"), value);
  setParts(podium, { number: lotTitle(sale, lot), name: wareName(value), value });
}

function showReveal(sale) {
  const reveal = byId("reveal");
  const lot = sale.bids.length - 1;
  reveal.dataset.taker = lot < 0 ? "" : stateOf(sale, lot);
  setParts(reveal, {
    bid: sale.bids[lot] ?? "?",
    "computer-bid": sale.computerBids[lot] ?? "?",
    result: lot < 0 ? gettext("The higher bid takes the lot. Collect more value than the computer.") : lotResult(sale, lot),
  });
}

/** The podium holds the lot now on sale, unless another is named. */
export function showStall(sale, onPodium = sale.bids.length) {
  const position = positionOf(sale);
  const title = opponentOf(sale) === "expert" ? pgettext("opponent", "Expert") : gettext("Computer");
  byId("lots").replaceChildren(...sale.lots.map((_, lot) => lotTag(sale, lot, onPodium)));
  byId("practice").hidden = !sale.practice;
  setParts(byId("player"), { total: position.total, purse: position.purse });
  setParts(byId("computer"), { name: title, total: position.computerTotal, purse: position.computerPurse });
  byId("computer").setAttribute("aria-label", title);
  showPodium(sale, onPodium);
  showReveal(sale);
}

function soldLine(sale, lot) {
  const bids = fill(gettext("You bid %(yours)s, the computer %(its)s."), { yours: sale.bids[lot], its: sale.computerBids[lot] });
  return sentences(bids, lotResult(sale, lot));
}

export function announceSold(sale, lot) {
  byId("announcer").textContent = soldLine(sale, lot);
}

/** Tells a screen reader what the stall now shows. */
export function announce(sale) {
  const position = positionOf(sale);
  const { lot } = position;
  const onSale = fill(gettext("Lot %(lot)s of %(lots)s is worth %(value)s."), { lot: lot + 1, lots: sale.lots.length, value: sale.lots[lot] });
  const next = isOver(sale) ? saleResult(sale) : sentences(holdings(position), onSale);
  byId("announcer").textContent = sentences(lot && soldLine(sale, lot - 1), next);
}
